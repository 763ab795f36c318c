; llc -mtriple=amdgcn-- -mcpu=bonaire -O2
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn--"

define amdgpu_ps void @main(i8 addrspace(4)* inreg %table, i8 addrspace(4)* inreg %push_constants, i32 inreg %primitive_mask, <2 x float> %barycentrics0, <2 x float> %barycentrics1, <2 x float> %barycentrics2, <3 x float> %pull_model, <2 x float> %barycentrics3, <2 x float> %barycentrics4, <2 x float> %barycentrics5, float %line_stipple, float %position0, float %position1, float %position2, float %position3, i32 %front_face) nounwind "no-jump-tables"="true" "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
b0:
  %t0 = extractelement <2 x float> %barycentrics1, i32 0
  %t1 = extractelement <2 x float> %barycentrics1, i32 1
  %t2 = call float @llvm.amdgcn.interp.p1(float %t0, i32 1, i32 2, i32 %primitive_mask)
  %t3 = call float @llvm.amdgcn.interp.p2(float %t2, float %t1, i32 1, i32 2, i32 %primitive_mask)
  %t4 = fcmp olt float %t3, 0x3FD0000000000000
  %t5 = select i1 %t4, i32 1, i32 0
  %t6 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t5, i32 32846)
  %t7 = call i32 @llvm.amdgcn.wqm.i32(i32 %t6)
  %t8 = icmp ne i32 %t7, 0
  br i1 %t8, label %b1, label %b2
b1:
  %t9 = call i32 asm sideeffect "; 9", "=v,0"(i32 0) convergent
  %t10 = call i32 @llvm.amdgcn.softwqm.i32(i32 %t9)
  %t11 = call i32 @llvm.amdgcn.set.inactive.i32(i32 %t10, i32 -8388608)
  %t12 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t11, i32 32945)
  %t13 = bitcast i32 %t11 to float
  %t14 = bitcast i32 %t12 to float
  %t15 = call float @llvm.maxnum.f32(float %t13, float %t14)
  %t16 = bitcast float %t15 to i32
  %t17 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t16, i32 32846)
  %t18 = bitcast i32 %t16 to float
  %t19 = bitcast i32 %t17 to float
  %t20 = call float @llvm.maxnum.f32(float %t18, float %t19)
  %t21 = bitcast float %t20 to i32
  %t22 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t21, i32 4127)
  %t23 = bitcast i32 %t21 to float
  %t24 = bitcast i32 %t22 to float
  %t25 = call float @llvm.maxnum.f32(float %t23, float %t24)
  %t26 = bitcast float %t25 to i32
  %t27 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t26, i32 8223)
  %t28 = bitcast i32 %t26 to float
  %t29 = bitcast i32 %t27 to float
  %t30 = call float @llvm.maxnum.f32(float %t28, float %t29)
  %t31 = bitcast float %t30 to i32
  %t32 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t31, i32 16415)
  %t33 = bitcast i32 %t31 to float
  %t34 = bitcast i32 %t32 to float
  %t35 = call float @llvm.maxnum.f32(float %t33, float %t34)
  %t36 = bitcast float %t35 to i32
  %t37 = call i32 @llvm.amdgcn.readlane(i32 %t36, i32 0)
  %t38 = call i32 @llvm.amdgcn.readlane(i32 %t36, i32 32)
  %t39 = bitcast i32 %t37 to float
  %t40 = bitcast i32 %t38 to float
  %t41 = call float @llvm.maxnum.f32(float %t39, float %t40)
  %t42 = bitcast float %t41 to i32
  %t43 = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %t42)
  %t44 = bitcast i32 %t43 to float
  br label %b3
b2:
  %t45 = call i32 asm sideeffect "; 45", "=v,0"(i32 0) convergent
  %t46 = call i32 @llvm.amdgcn.softwqm.i32(i32 %t45)
  %t47 = call i32 @llvm.amdgcn.set.inactive.i32(i32 %t46, i32 0)
  %t48 = call i64 asm sideeffect "; 48", "=s,0"(i64 -1) convergent
  %t49 = bitcast i64 %t48 to <2 x i32>
  %t50 = extractelement <2 x i32> %t49, i32 0
  %t51 = call i32 @llvm.amdgcn.mbcnt.lo(i32 %t50, i32 0)
  %t52 = extractelement <2 x i32> %t49, i32 1
  %t53 = call i32 @llvm.amdgcn.mbcnt.hi(i32 %t52, i32 %t51)
  %t54 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t47, i32 30)
  %t55 = and i32 %t53, 1
  %t56 = icmp ne i32 %t55, 0
  %t57 = select i1 %t56, i32 %t54, i32 0
  %t58 = bitcast i32 %t47 to float
  %t59 = bitcast i32 %t57 to float
  %t60 = fadd float %t58, %t59
  %t61 = bitcast float %t60 to i32
  %t62 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t61, i32 60)
  %t63 = and i32 %t53, 2
  %t64 = icmp ne i32 %t63, 0
  %t65 = select i1 %t64, i32 %t62, i32 0
  %t66 = bitcast i32 %t61 to float
  %t67 = bitcast i32 %t65 to float
  %t68 = fadd float %t66, %t67
  %t69 = bitcast float %t68 to i32
  %t70 = bitcast i32 %t57 to float
  %t71 = bitcast i32 %t65 to float
  %t72 = fadd float %t70, %t71
  %t73 = bitcast float %t72 to i32
  %t74 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t69, i32 120)
  %t75 = and i32 %t53, 4
  %t76 = icmp ne i32 %t75, 0
  %t77 = select i1 %t76, i32 %t74, i32 0
  %t78 = bitcast i32 %t69 to float
  %t79 = bitcast i32 %t77 to float
  %t80 = fadd float %t78, %t79
  %t81 = bitcast float %t80 to i32
  %t82 = bitcast i32 %t73 to float
  %t83 = bitcast i32 %t77 to float
  %t84 = fadd float %t82, %t83
  %t85 = bitcast float %t84 to i32
  %t86 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t81, i32 240)
  %t87 = and i32 %t53, 8
  %t88 = icmp ne i32 %t87, 0
  %t89 = select i1 %t88, i32 %t86, i32 0
  %t90 = bitcast i32 %t81 to float
  %t91 = bitcast i32 %t89 to float
  %t92 = fadd float %t90, %t91
  %t93 = bitcast float %t92 to i32
  %t94 = bitcast i32 %t85 to float
  %t95 = bitcast i32 %t89 to float
  %t96 = fadd float %t94, %t95
  %t97 = bitcast float %t96 to i32
  %t98 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t93, i32 480)
  %t99 = and i32 %t53, 16
  %t100 = icmp ne i32 %t99, 0
  %t101 = select i1 %t100, i32 %t98, i32 0
  %t102 = bitcast i32 %t93 to float
  %t103 = bitcast i32 %t101 to float
  %t104 = fadd float %t102, %t103
  %t105 = bitcast float %t104 to i32
  %t106 = bitcast i32 %t97 to float
  %t107 = bitcast i32 %t101 to float
  %t108 = fadd float %t106, %t107
  %t109 = bitcast float %t108 to i32
  %t110 = call i32 @llvm.amdgcn.readlane(i32 %t105, i32 31)
  %t111 = and i32 %t53, 32
  %t112 = icmp ne i32 %t111, 0
  %t113 = select i1 %t112, i32 %t110, i32 0
  %t114 = bitcast i32 %t105 to float
  %t115 = bitcast i32 %t113 to float
  %t116 = fadd float %t114, %t115
  %t117 = bitcast float %t116 to i32
  %t118 = bitcast i32 %t109 to float
  %t119 = bitcast i32 %t113 to float
  %t120 = fadd float %t118, %t119
  %t121 = bitcast float %t120 to i32
  %t122 = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %t121)
  %t123 = call i32 asm sideeffect "; 123", "=v,0"(i32 0) convergent
  %t124 = call i32 @llvm.amdgcn.softwqm.i32(i32 %t123)
  %t125 = call i32 @llvm.amdgcn.set.inactive.i32(i32 %t124, i32 0)
  %t126 = call i64 asm sideeffect "; 126", "=s,0"(i64 -1) convergent
  %t127 = bitcast i64 %t126 to <2 x i32>
  %t128 = extractelement <2 x i32> %t127, i32 0
  %t129 = call i32 @llvm.amdgcn.mbcnt.lo(i32 %t128, i32 0)
  %t130 = extractelement <2 x i32> %t127, i32 1
  %t131 = call i32 @llvm.amdgcn.mbcnt.hi(i32 %t130, i32 %t129)
  %t132 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t125, i32 30)
  %t133 = and i32 %t131, 1
  %t134 = icmp ne i32 %t133, 0
  %t135 = select i1 %t134, i32 %t132, i32 0
  %t136 = bitcast i32 %t125 to float
  %t137 = bitcast i32 %t135 to float
  %t138 = fadd float %t136, %t137
  %t139 = bitcast float %t138 to i32
  %t140 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t139, i32 60)
  %t141 = and i32 %t131, 2
  %t142 = icmp ne i32 %t141, 0
  %t143 = select i1 %t142, i32 %t140, i32 0
  %t144 = bitcast i32 %t139 to float
  %t145 = bitcast i32 %t143 to float
  %t146 = fadd float %t144, %t145
  %t147 = bitcast float %t146 to i32
  %t148 = bitcast i32 %t135 to float
  %t149 = bitcast i32 %t143 to float
  %t150 = fadd float %t148, %t149
  %t151 = bitcast float %t150 to i32
  %t152 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t147, i32 120)
  %t153 = and i32 %t131, 4
  %t154 = icmp ne i32 %t153, 0
  %t155 = select i1 %t154, i32 %t152, i32 0
  %t156 = bitcast i32 %t147 to float
  %t157 = bitcast i32 %t155 to float
  %t158 = fadd float %t156, %t157
  %t159 = bitcast float %t158 to i32
  %t160 = bitcast i32 %t151 to float
  %t161 = bitcast i32 %t155 to float
  %t162 = fadd float %t160, %t161
  %t163 = bitcast float %t162 to i32
  %t164 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t159, i32 240)
  %t165 = and i32 %t131, 8
  %t166 = icmp ne i32 %t165, 0
  %t167 = select i1 %t166, i32 %t164, i32 0
  %t168 = bitcast i32 %t159 to float
  %t169 = bitcast i32 %t167 to float
  %t170 = fadd float %t168, %t169
  %t171 = bitcast float %t170 to i32
  %t172 = bitcast i32 %t163 to float
  %t173 = bitcast i32 %t167 to float
  %t174 = fadd float %t172, %t173
  %t175 = bitcast float %t174 to i32
  %t176 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t171, i32 480)
  %t177 = and i32 %t131, 16
  %t178 = icmp ne i32 %t177, 0
  %t179 = select i1 %t178, i32 %t176, i32 0
  %t180 = bitcast i32 %t171 to float
  %t181 = bitcast i32 %t179 to float
  %t182 = fadd float %t180, %t181
  %t183 = bitcast float %t182 to i32
  %t184 = bitcast i32 %t175 to float
  %t185 = bitcast i32 %t179 to float
  %t186 = fadd float %t184, %t185
  %t187 = bitcast float %t186 to i32
  %t188 = call i32 @llvm.amdgcn.readlane(i32 %t183, i32 31)
  %t189 = and i32 %t131, 32
  %t190 = icmp ne i32 %t189, 0
  %t191 = select i1 %t190, i32 %t188, i32 0
  %t192 = bitcast i32 %t183 to float
  %t193 = bitcast i32 %t191 to float
  %t194 = fadd float %t192, %t193
  %t195 = bitcast float %t194 to i32
  %t196 = bitcast i32 %t187 to float
  %t197 = bitcast i32 %t191 to float
  %t198 = fadd float %t196, %t197
  %t199 = bitcast float %t198 to i32
  %t200 = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %t199)
  %t201 = bitcast i32 %t200 to float
  %t202 = bitcast i32 %t122 to float
  br label %b3
b3:
  %p14 = phi float [ %t44, %b1 ], [ %t201, %b2 ]
  %p15 = phi float [ 0x0000000000000000, %b1 ], [ %t202, %b2 ]
  %t203 = select i1 false, i32 1, i32 0
  %t204 = call i32 asm sideeffect "; 204", "=v,0"(i32 %t203) convergent
  %t205 = call i32 @llvm.amdgcn.softwqm.i32(i32 %t204)
  %t206 = call i32 @llvm.amdgcn.set.inactive.i32(i32 %t205, i32 0)
  %t207 = call i64 asm sideeffect "; 207", "=s,0"(i64 -1) convergent
  %t208 = bitcast i64 %t207 to <2 x i32>
  %t209 = extractelement <2 x i32> %t208, i32 0
  %t210 = call i32 @llvm.amdgcn.mbcnt.lo(i32 %t209, i32 0)
  %t211 = extractelement <2 x i32> %t208, i32 1
  %t212 = call i32 @llvm.amdgcn.mbcnt.hi(i32 %t211, i32 %t210)
  %t213 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t206, i32 30)
  %t214 = and i32 %t212, 1
  %t215 = icmp ne i32 %t214, 0
  %t216 = select i1 %t215, i32 %t213, i32 0
  %t217 = or i32 %t206, %t216
  %t218 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t217, i32 60)
  %t219 = and i32 %t212, 2
  %t220 = icmp ne i32 %t219, 0
  %t221 = select i1 %t220, i32 %t218, i32 0
  %t222 = or i32 %t217, %t221
  %t223 = or i32 %t216, %t221
  %t224 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t222, i32 120)
  %t225 = and i32 %t212, 4
  %t226 = icmp ne i32 %t225, 0
  %t227 = select i1 %t226, i32 %t224, i32 0
  %t228 = or i32 %t222, %t227
  %t229 = or i32 %t223, %t227
  %t230 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t228, i32 240)
  %t231 = and i32 %t212, 8
  %t232 = icmp ne i32 %t231, 0
  %t233 = select i1 %t232, i32 %t230, i32 0
  %t234 = or i32 %t228, %t233
  %t235 = or i32 %t229, %t233
  %t236 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t234, i32 480)
  %t237 = and i32 %t212, 16
  %t238 = icmp ne i32 %t237, 0
  %t239 = select i1 %t238, i32 %t236, i32 0
  %t240 = or i32 %t234, %t239
  %t241 = or i32 %t235, %t239
  %t242 = call i32 @llvm.amdgcn.readlane(i32 %t240, i32 31)
  %t243 = and i32 %t212, 32
  %t244 = icmp ne i32 %t243, 0
  %t245 = select i1 %t244, i32 %t242, i32 0
  %t246 = or i32 %t240, %t245
  %t247 = or i32 %t241, %t245
  %t248 = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %t247)
  %t249 = icmp ne i32 %t248, 0
  %t250 = select i1 %t249, float 0x36A0000000000000, float 0x0000000000000000
  call void @llvm.amdgcn.exp.f32(i32 0, i32 6, float undef, float %p15, float %p14, float undef, i1 false, i1 false)
  call void @llvm.amdgcn.exp.f32(i32 1, i32 6, float undef, float %t250, float %t250, float undef, i1 true, i1 true)
  ret void
}

declare float @llvm.amdgcn.interp.p1(float, i32, i32, i32)
declare float @llvm.amdgcn.interp.p2(float, float, i32, i32, i32)
declare float @llvm.maxnum.f32(float, float)
declare i32 @llvm.amdgcn.ds.swizzle(i32, i32)
declare i32 @llvm.amdgcn.mbcnt.hi(i32, i32)
declare i32 @llvm.amdgcn.mbcnt.lo(i32, i32)
declare i32 @llvm.amdgcn.readlane(i32, i32)
declare i32 @llvm.amdgcn.set.inactive.i32(i32, i32)
declare i32 @llvm.amdgcn.softwqm.i32(i32)
declare i32 @llvm.amdgcn.strict.wwm.i32(i32)
declare i32 @llvm.amdgcn.wqm.i32(i32)
declare void @llvm.amdgcn.exp.f32(i32, i32, float, float, float, float, i1, i1)

!0 = !{}
!1 = !{float 2.5}
