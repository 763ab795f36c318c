; llc -mtriple=amdgcn-- -mcpu=bonaire -O2
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn--"

define amdgpu_ps { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float } @main_prolog(i8 addrspace(4)* inreg %table, i8 addrspace(4)* inreg %push_constants, i32 inreg %primitive_mask, i32 inreg %scratch_offset, <2 x float> %barycentrics0, <2 x float> %barycentrics1, <2 x float> %barycentrics2, <3 x float> %pull_model, <2 x float> %barycentrics3, <2 x float> %barycentrics4, <2 x float> %barycentrics5, float %line_stipple, float %position0, float %position1, float %position2, float %position3, i32 %front_face) nounwind "no-jump-tables"="true" "denormal-fp-math-f32"="preserve-sign,preserve-sign" "amdgpu-ps-wqm-outputs" {
b0:
  %t0 = extractelement <2 x float> %barycentrics5, i32 0
  %t1 = extractelement <2 x float> %barycentrics5, i32 1
  %t2 = extractelement <2 x float> %barycentrics1, i32 0
  %t3 = extractelement <2 x float> %barycentrics1, i32 1
  %t4 = call float @llvm.amdgcn.interp.p1(float %t2, i32 0, i32 0, i32 %primitive_mask)
  %t5 = call float @llvm.amdgcn.interp.p2(float %t4, float %t3, i32 0, i32 0, i32 %primitive_mask)
  %t6 = extractelement <2 x float> %barycentrics1, i32 0
  %t7 = extractelement <2 x float> %barycentrics1, i32 1
  %t8 = call float @llvm.amdgcn.interp.p1(float %t6, i32 1, i32 0, i32 %primitive_mask)
  %t9 = call float @llvm.amdgcn.interp.p2(float %t8, float %t7, i32 1, i32 0, i32 %primitive_mask)
  %t10 = extractelement <2 x float> %barycentrics1, i32 0
  %t11 = extractelement <2 x float> %barycentrics1, i32 1
  %t12 = call float @llvm.amdgcn.interp.p1(float %t10, i32 0, i32 1, i32 %primitive_mask)
  %t13 = call float @llvm.amdgcn.interp.p2(float %t12, float %t11, i32 0, i32 1, i32 %primitive_mask)
  %t14 = extractelement <2 x float> %barycentrics1, i32 0
  %t15 = extractelement <2 x float> %barycentrics1, i32 1
  %t16 = call float @llvm.amdgcn.interp.p1(float %t14, i32 1, i32 1, i32 %primitive_mask)
  %t17 = call float @llvm.amdgcn.interp.p2(float %t16, float %t15, i32 1, i32 1, i32 %primitive_mask)
  %t18 = ptrtoint i8 addrspace(4)* %table to i64
  %t19 = bitcast i64 %t18 to <2 x i32>
  %t20 = extractelement <2 x i32> %t19, i32 0
  %t21 = extractelement <2 x i32> %t19, i32 1
  %t22 = ptrtoint i8 addrspace(4)* %push_constants to i64
  %t23 = bitcast i64 %t22 to <2 x i32>
  %t24 = extractelement <2 x i32> %t23, i32 0
  %t25 = extractelement <2 x i32> %t23, i32 1
  %t26 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float } undef, i32 %t20, 0
  %t27 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float } %t26, i32 %t21, 1
  %t28 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float } %t27, i32 %t24, 2
  %t29 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float } %t28, i32 %t25, 3
  %t30 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float } %t29, i32 %primitive_mask, 4
  %t31 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float } %t30, i32 %scratch_offset, 5
  %t32 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float } %t31, float %t0, 6
  %t33 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float } %t32, float %t1, 7
  %t34 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float } %t33, float %position0, 8
  %t35 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float } %t34, float %position1, 9
  %t36 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float } %t35, float %t5, 10
  %t37 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float } %t36, float %t9, 11
  %t38 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float } %t37, float %t13, 12
  %t39 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float } %t38, float %t17, 13
  ret { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float } %t39
}
define amdgpu_ps { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } @main(i8 addrspace(4)* inreg %table, i8 addrspace(4)* inreg %push_constants, i32 inreg %primitive_mask, i32 inreg %scratch_offset, float %argument0, float %argument1, float %argument2, float %argument3, float %argument4, float %argument5, float %argument6, float %argument7) nounwind "no-jump-tables"="true" "denormal-fp-math-f32"="preserve-sign,preserve-sign" "InitialPSInputAddr"="16777215" "amdgpu-num-vgpr"="32" "amdgpu-num-sgpr"="48" {
b0:
  %t0 = fptoui float %argument3 to i32
  %t1 = freeze i32 %t0
  %t2 = mul i32 %t1, 16
  %t3 = fptoui float %argument2 to i32
  %t4 = freeze i32 %t3
  %t5 = add i32 %t2, %t4
  %t6 = fmul float %argument5, 0x0000000000000000
  %t7 = fmul float %argument4, 0x0000000000000000
  %t8 = fmul float %argument5, 0x0000000000000000
  %t9 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t10 = bitcast i8 addrspace(4)* %t9 to <8 x i32> addrspace(4)*
  %t11 = load <8 x i32>, <8 x i32> addrspace(4)* %t10, align 16, !invariant.load !0
  %t12 = getelementptr i8, i8 addrspace(4)* %table, i32 32
  %t13 = bitcast i8 addrspace(4)* %t12 to <4 x i32> addrspace(4)*
  %t14 = load <4 x i32>, <4 x i32> addrspace(4)* %t13, align 16, !invariant.load !0
  %t15 = call <4 x float> @llvm.amdgcn.image.sample.2d.v4f32.f32(i32 15, float %argument7, float %argument6, <8 x i32> %t11, <4 x i32> %t14, i1 false, i32 0, i32 0) convergent
  %t16 = extractelement <4 x float> %t15, i32 0
  %t17 = extractelement <4 x float> %t15, i32 1
  %t18 = extractelement <4 x float> %t15, i32 2
  %t19 = extractelement <4 x float> %t15, i32 3
  %t20 = fcmp une float %t16, 0x0000000000000000
  br i1 %t20, label %b1, label %b2
b1:
  %t21 = fptoui float %t6 to i32
  %t22 = freeze i32 %t21
  %t23 = fptoui float %t7 to i32
  %t24 = freeze i32 %t23
  %t25 = fadd float 0x0000000000000000, 0x3FF0000000000000
  %t26 = fadd float 0x0000000000000000, 0x3FF0000000000000
  %t27 = fadd float 0x0000000000000000, 0x3FF0000000000000
  %t28 = fadd float 0x0000000000000000, 0x3FF0000000000000
  %t29 = bitcast i32 %t22 to float
  br label %b3
b2:
  br label %b3
b3:
  %p28 = phi float [ %t29, %b1 ], [ 0x0000000000000000, %b2 ]
  %p29 = phi i32 [ %t24, %b1 ], [ 0, %b2 ]
  %p30 = phi float [ 0x3FF0000000000000, %b1 ], [ %t6, %b2 ]
  %p32 = phi i32 [ 1, %b1 ], [ 0, %b2 ]
  %p33 = phi float [ %t25, %b1 ], [ 0x0000000000000000, %b2 ]
  %p34 = phi float [ %t26, %b1 ], [ 0x0000000000000000, %b2 ]
  %p35 = phi float [ %t27, %b1 ], [ 0x0000000000000000, %b2 ]
  %p36 = phi float [ %t28, %b1 ], [ 0x0000000000000000, %b2 ]
  %t30 = getelementptr i8, i8 addrspace(4)* %table, i32 48
  %t31 = bitcast i8 addrspace(4)* %t30 to <4 x i32> addrspace(4)*
  %t32 = load <4 x i32>, <4 x i32> addrspace(4)* %t31, align 16, !invariant.load !0
  %t33 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %t32, i32 4, i32 0) nomerge
  %t34 = bitcast float %argument6 to i32
  %t35 = call i32 asm sideeffect "; 35", "=v,0"(i32 %t34) convergent
  %t36 = call i32 @llvm.amdgcn.softwqm.i32(i32 %t35)
  %t37 = call i32 @llvm.amdgcn.set.inactive.i32(i32 %t36, i32 2139095040)
  %t38 = call i64 asm sideeffect "; 38", "=s,0"(i64 -1) convergent
  %t39 = bitcast i64 %t38 to <2 x i32>
  %t40 = extractelement <2 x i32> %t39, i32 0
  %t41 = call i32 @llvm.amdgcn.mbcnt.lo(i32 %t40, i32 0)
  %t42 = extractelement <2 x i32> %t39, i32 1
  %t43 = call i32 @llvm.amdgcn.mbcnt.hi(i32 %t42, i32 %t41)
  %t44 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t37, i32 30)
  %t45 = and i32 %t43, 1
  %t46 = icmp ne i32 %t45, 0
  %t47 = select i1 %t46, i32 %t44, i32 2139095040
  %t48 = bitcast i32 %t37 to float
  %t49 = bitcast i32 %t47 to float
  %t50 = call float @llvm.minnum.f32(float %t48, float %t49)
  %t51 = bitcast float %t50 to i32
  %t52 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t51, i32 60)
  %t53 = and i32 %t43, 2
  %t54 = icmp ne i32 %t53, 0
  %t55 = select i1 %t54, i32 %t52, i32 2139095040
  %t56 = bitcast i32 %t51 to float
  %t57 = bitcast i32 %t55 to float
  %t58 = call float @llvm.minnum.f32(float %t56, float %t57)
  %t59 = bitcast float %t58 to i32
  %t60 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t59, i32 120)
  %t61 = and i32 %t43, 4
  %t62 = icmp ne i32 %t61, 0
  %t63 = select i1 %t62, i32 %t60, i32 2139095040
  %t64 = bitcast i32 %t59 to float
  %t65 = bitcast i32 %t63 to float
  %t66 = call float @llvm.minnum.f32(float %t64, float %t65)
  %t67 = bitcast float %t66 to i32
  %t68 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t67, i32 240)
  %t69 = and i32 %t43, 8
  %t70 = icmp ne i32 %t69, 0
  %t71 = select i1 %t70, i32 %t68, i32 2139095040
  %t72 = bitcast i32 %t67 to float
  %t73 = bitcast i32 %t71 to float
  %t74 = call float @llvm.minnum.f32(float %t72, float %t73)
  %t75 = bitcast float %t74 to i32
  %t76 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t75, i32 480)
  %t77 = and i32 %t43, 16
  %t78 = icmp ne i32 %t77, 0
  %t79 = select i1 %t78, i32 %t76, i32 2139095040
  %t80 = bitcast i32 %t75 to float
  %t81 = bitcast i32 %t79 to float
  %t82 = call float @llvm.minnum.f32(float %t80, float %t81)
  %t83 = bitcast float %t82 to i32
  %t84 = call i32 @llvm.amdgcn.readlane(i32 %t83, i32 31)
  %t85 = and i32 %t43, 32
  %t86 = icmp ne i32 %t85, 0
  %t87 = select i1 %t86, i32 %t84, i32 2139095040
  %t88 = bitcast i32 %t83 to float
  %t89 = bitcast i32 %t87 to float
  %t90 = call float @llvm.minnum.f32(float %t88, float %t89)
  %t91 = bitcast float %t90 to i32
  %t92 = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %t91)
  %t93 = bitcast float %argument7 to i32
  %t94 = call i32 asm sideeffect "; 94", "=v,0"(i32 %t93) convergent
  %t95 = call i32 @llvm.amdgcn.softwqm.i32(i32 %t94)
  %t96 = call i32 @llvm.amdgcn.set.inactive.i32(i32 %t95, i32 2139095040)
  %t97 = call i64 asm sideeffect "; 97", "=s,0"(i64 -1) convergent
  %t98 = bitcast i64 %t97 to <2 x i32>
  %t99 = extractelement <2 x i32> %t98, i32 0
  %t100 = call i32 @llvm.amdgcn.mbcnt.lo(i32 %t99, i32 0)
  %t101 = extractelement <2 x i32> %t98, i32 1
  %t102 = call i32 @llvm.amdgcn.mbcnt.hi(i32 %t101, i32 %t100)
  %t103 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t96, i32 30)
  %t104 = and i32 %t102, 1
  %t105 = icmp ne i32 %t104, 0
  %t106 = select i1 %t105, i32 %t103, i32 2139095040
  %t107 = bitcast i32 %t96 to float
  %t108 = bitcast i32 %t106 to float
  %t109 = call float @llvm.minnum.f32(float %t107, float %t108)
  %t110 = bitcast float %t109 to i32
  %t111 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t110, i32 60)
  %t112 = and i32 %t102, 2
  %t113 = icmp ne i32 %t112, 0
  %t114 = select i1 %t113, i32 %t111, i32 2139095040
  %t115 = bitcast i32 %t110 to float
  %t116 = bitcast i32 %t114 to float
  %t117 = call float @llvm.minnum.f32(float %t115, float %t116)
  %t118 = bitcast float %t117 to i32
  %t119 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t118, i32 120)
  %t120 = and i32 %t102, 4
  %t121 = icmp ne i32 %t120, 0
  %t122 = select i1 %t121, i32 %t119, i32 2139095040
  %t123 = bitcast i32 %t118 to float
  %t124 = bitcast i32 %t122 to float
  %t125 = call float @llvm.minnum.f32(float %t123, float %t124)
  %t126 = bitcast float %t125 to i32
  %t127 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t126, i32 240)
  %t128 = and i32 %t102, 8
  %t129 = icmp ne i32 %t128, 0
  %t130 = select i1 %t129, i32 %t127, i32 2139095040
  %t131 = bitcast i32 %t126 to float
  %t132 = bitcast i32 %t130 to float
  %t133 = call float @llvm.minnum.f32(float %t131, float %t132)
  %t134 = bitcast float %t133 to i32
  %t135 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t134, i32 480)
  %t136 = and i32 %t102, 16
  %t137 = icmp ne i32 %t136, 0
  %t138 = select i1 %t137, i32 %t135, i32 2139095040
  %t139 = bitcast i32 %t134 to float
  %t140 = bitcast i32 %t138 to float
  %t141 = call float @llvm.minnum.f32(float %t139, float %t140)
  %t142 = bitcast float %t141 to i32
  %t143 = call i32 @llvm.amdgcn.readlane(i32 %t142, i32 31)
  %t144 = and i32 %t102, 32
  %t145 = icmp ne i32 %t144, 0
  %t146 = select i1 %t145, i32 %t143, i32 2139095040
  %t147 = bitcast i32 %t142 to float
  %t148 = bitcast i32 %t146 to float
  %t149 = call float @llvm.minnum.f32(float %t147, float %t148)
  %t150 = bitcast float %t149 to i32
  %t151 = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %t150)
  %t152 = bitcast float %argument6 to i32
  %t153 = call i32 asm sideeffect "; 153", "=v,0"(i32 %t152) convergent
  %t154 = call i32 @llvm.amdgcn.softwqm.i32(i32 %t153)
  %t155 = call i32 @llvm.amdgcn.set.inactive.i32(i32 %t154, i32 2139095040)
  %t156 = call i64 asm sideeffect "; 156", "=s,0"(i64 -1) convergent
  %t157 = bitcast i64 %t156 to <2 x i32>
  %t158 = extractelement <2 x i32> %t157, i32 0
  %t159 = call i32 @llvm.amdgcn.mbcnt.lo(i32 %t158, i32 0)
  %t160 = extractelement <2 x i32> %t157, i32 1
  %t161 = call i32 @llvm.amdgcn.mbcnt.hi(i32 %t160, i32 %t159)
  %t162 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t155, i32 30)
  %t163 = and i32 %t161, 1
  %t164 = icmp ne i32 %t163, 0
  %t165 = select i1 %t164, i32 %t162, i32 2139095040
  %t166 = bitcast i32 %t155 to float
  %t167 = bitcast i32 %t165 to float
  %t168 = call float @llvm.minnum.f32(float %t166, float %t167)
  %t169 = bitcast float %t168 to i32
  %t170 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t169, i32 60)
  %t171 = and i32 %t161, 2
  %t172 = icmp ne i32 %t171, 0
  %t173 = select i1 %t172, i32 %t170, i32 2139095040
  %t174 = bitcast i32 %t169 to float
  %t175 = bitcast i32 %t173 to float
  %t176 = call float @llvm.minnum.f32(float %t174, float %t175)
  %t177 = bitcast float %t176 to i32
  %t178 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t177, i32 120)
  %t179 = and i32 %t161, 4
  %t180 = icmp ne i32 %t179, 0
  %t181 = select i1 %t180, i32 %t178, i32 2139095040
  %t182 = bitcast i32 %t177 to float
  %t183 = bitcast i32 %t181 to float
  %t184 = call float @llvm.minnum.f32(float %t182, float %t183)
  %t185 = bitcast float %t184 to i32
  %t186 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t185, i32 240)
  %t187 = and i32 %t161, 8
  %t188 = icmp ne i32 %t187, 0
  %t189 = select i1 %t188, i32 %t186, i32 2139095040
  %t190 = bitcast i32 %t185 to float
  %t191 = bitcast i32 %t189 to float
  %t192 = call float @llvm.minnum.f32(float %t190, float %t191)
  %t193 = bitcast float %t192 to i32
  %t194 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t193, i32 480)
  %t195 = and i32 %t161, 16
  %t196 = icmp ne i32 %t195, 0
  %t197 = select i1 %t196, i32 %t194, i32 2139095040
  %t198 = bitcast i32 %t193 to float
  %t199 = bitcast i32 %t197 to float
  %t200 = call float @llvm.minnum.f32(float %t198, float %t199)
  %t201 = bitcast float %t200 to i32
  %t202 = call i32 @llvm.amdgcn.readlane(i32 %t201, i32 31)
  %t203 = and i32 %t161, 32
  %t204 = icmp ne i32 %t203, 0
  %t205 = select i1 %t204, i32 %t202, i32 2139095040
  %t206 = bitcast i32 %t201 to float
  %t207 = bitcast i32 %t205 to float
  %t208 = call float @llvm.minnum.f32(float %t206, float %t207)
  %t209 = bitcast float %t208 to i32
  %t210 = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %t209)
  %t211 = bitcast float %argument7 to i32
  %t212 = call i32 asm sideeffect "; 212", "=v,0"(i32 %t211) convergent
  %t213 = call i32 @llvm.amdgcn.softwqm.i32(i32 %t212)
  %t214 = call i32 @llvm.amdgcn.set.inactive.i32(i32 %t213, i32 2139095040)
  %t215 = call i64 asm sideeffect "; 215", "=s,0"(i64 -1) convergent
  %t216 = bitcast i64 %t215 to <2 x i32>
  %t217 = extractelement <2 x i32> %t216, i32 0
  %t218 = call i32 @llvm.amdgcn.mbcnt.lo(i32 %t217, i32 0)
  %t219 = extractelement <2 x i32> %t216, i32 1
  %t220 = call i32 @llvm.amdgcn.mbcnt.hi(i32 %t219, i32 %t218)
  %t221 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t214, i32 30)
  %t222 = and i32 %t220, 1
  %t223 = icmp ne i32 %t222, 0
  %t224 = select i1 %t223, i32 %t221, i32 2139095040
  %t225 = bitcast i32 %t214 to float
  %t226 = bitcast i32 %t224 to float
  %t227 = call float @llvm.minnum.f32(float %t225, float %t226)
  %t228 = bitcast float %t227 to i32
  %t229 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t228, i32 60)
  %t230 = and i32 %t220, 2
  %t231 = icmp ne i32 %t230, 0
  %t232 = select i1 %t231, i32 %t229, i32 2139095040
  %t233 = bitcast i32 %t228 to float
  %t234 = bitcast i32 %t232 to float
  %t235 = call float @llvm.minnum.f32(float %t233, float %t234)
  %t236 = bitcast float %t235 to i32
  %t237 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t236, i32 120)
  %t238 = and i32 %t220, 4
  %t239 = icmp ne i32 %t238, 0
  %t240 = select i1 %t239, i32 %t237, i32 2139095040
  %t241 = bitcast i32 %t236 to float
  %t242 = bitcast i32 %t240 to float
  %t243 = call float @llvm.minnum.f32(float %t241, float %t242)
  %t244 = bitcast float %t243 to i32
  %t245 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t244, i32 240)
  %t246 = and i32 %t220, 8
  %t247 = icmp ne i32 %t246, 0
  %t248 = select i1 %t247, i32 %t245, i32 2139095040
  %t249 = bitcast i32 %t244 to float
  %t250 = bitcast i32 %t248 to float
  %t251 = call float @llvm.minnum.f32(float %t249, float %t250)
  %t252 = bitcast float %t251 to i32
  %t253 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t252, i32 480)
  %t254 = and i32 %t220, 16
  %t255 = icmp ne i32 %t254, 0
  %t256 = select i1 %t255, i32 %t253, i32 2139095040
  %t257 = bitcast i32 %t252 to float
  %t258 = bitcast i32 %t256 to float
  %t259 = call float @llvm.minnum.f32(float %t257, float %t258)
  %t260 = bitcast float %t259 to i32
  %t261 = call i32 @llvm.amdgcn.readlane(i32 %t260, i32 31)
  %t262 = and i32 %t220, 32
  %t263 = icmp ne i32 %t262, 0
  %t264 = select i1 %t263, i32 %t261, i32 2139095040
  %t265 = bitcast i32 %t260 to float
  %t266 = bitcast i32 %t264 to float
  %t267 = call float @llvm.minnum.f32(float %t265, float %t266)
  %t268 = bitcast float %t267 to i32
  %t269 = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %t268)
  %t270 = fcmp une float %t33, 0x0000000000000000
  br i1 %t270, label %b4, label %b5
b4:
  %t271 = bitcast i64 -1 to <2 x i32>
  %t272 = extractelement <2 x i32> %t271, i32 0
  %t273 = call i32 @llvm.amdgcn.mbcnt.lo(i32 %t272, i32 0)
  %t274 = extractelement <2 x i32> %t271, i32 1
  %t275 = call i32 @llvm.amdgcn.mbcnt.hi(i32 %t274, i32 %t273)
  %t276 = sitofp i32 %t275 to float
  %t277 = getelementptr i8, i8 addrspace(4)* %table, i32 64
  %t278 = bitcast i8 addrspace(4)* %t277 to <4 x i32> addrspace(4)*
  %t279 = load <4 x i32>, <4 x i32> addrspace(4)* %t278, align 16, !invariant.load !0
  call void @llvm.amdgcn.raw.buffer.store.f32(float %t276, <4 x i32> %t279, i32 0, i32 0, i32 0)
  br label %b6
b5:
  br label %b6
b6:
  br label %b7
b7:
  %p48 = phi i1 [ true, %b6 ], [ false, %b10 ]
  %p50 = phi i32 [ 5, %b6 ], [ %t284, %b10 ]
  %t280 = icmp ult i32 0, %p50
  %t281 = fcmp une float %p30, 0x0000000000000000
  %t282 = and i1 %t280, %t281
  %t283 = xor i1 %t282, true
  br i1 %t283, label %b8, label %b9
b8:
  br label %b11
b9:
  br label %b10
b10:
  %t284 = sub i32 %p50, 1
  br label %b7
b11:
  %p57 = phi i1 [ %p48, %b8 ]
  %t285 = select i1 %p57, float 0x3FF0000000000000, float 0x0000000000000000
  %t286 = getelementptr i8, i8 addrspace(4)* %table, i32 64
  %t287 = bitcast i8 addrspace(4)* %t286 to <4 x i32> addrspace(4)*
  %t288 = load <4 x i32>, <4 x i32> addrspace(4)* %t287, align 16, !invariant.load !0
  call void @llvm.amdgcn.raw.buffer.store.f32(float 0x0000000000000000, <4 x i32> %t288, i32 0, i32 0, i32 0)
  %t289 = fcmp olt float %t285, 0x3FF0000000000000
  br i1 %t289, label %b12, label %b13
b12:
  %t290 = fmul float %t285, 0x4030000000000000
  br label %b14
b13:
  %t291 = fmul float %t285, 0x4050000000000000
  br label %b14
b14:
  %p65 = phi float [ %t290, %b12 ], [ %t291, %b13 ]
  %t292 = fadd float %t285, %p65
  %t293 = call float @llvm.amdgcn.interp.p1(float %argument0, i32 0, i32 2, i32 %primitive_mask)
  %t294 = call float @llvm.amdgcn.interp.p2(float %t293, float %argument1, i32 0, i32 2, i32 %primitive_mask)
  %t295 = call float @llvm.amdgcn.interp.p1(float %argument0, i32 1, i32 2, i32 %primitive_mask)
  %t296 = call float @llvm.amdgcn.interp.p2(float %t295, float %argument1, i32 1, i32 2, i32 %primitive_mask)
  %t297 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t298 = bitcast i8 addrspace(4)* %t297 to <8 x i32> addrspace(4)*
  %t299 = load <8 x i32>, <8 x i32> addrspace(4)* %t298, align 16, !invariant.load !0
  %t300 = getelementptr i8, i8 addrspace(4)* %table, i32 32
  %t301 = bitcast i8 addrspace(4)* %t300 to <4 x i32> addrspace(4)*
  %t302 = load <4 x i32>, <4 x i32> addrspace(4)* %t301, align 16, !invariant.load !0
  %t303 = call <4 x float> @llvm.amdgcn.image.sample.2d.v4f32.f32(i32 15, float %t294, float %t296, <8 x i32> %t299, <4 x i32> %t302, i1 false, i32 0, i32 0) convergent
  %t304 = extractelement <4 x float> %t303, i32 0
  %t305 = extractelement <4 x float> %t303, i32 1
  %t306 = extractelement <4 x float> %t303, i32 2
  %t307 = extractelement <4 x float> %t303, i32 3
  %t308 = call i1 @llvm.amdgcn.live.mask()
  %t309 = xor i1 %t308, true
  %t310 = xor i1 %t309, true
  %t311 = select i1 %t310, i32 1, i32 0
  %t312 = add i32 %p29, %t311
  %t313 = add i32 %p32, %t311
  %t314 = fmul float %t304, %argument6
  %t315 = shl i32 %t5, 2
  %t316 = getelementptr i8, i8 addrspace(4)* %table, i32 64
  %t317 = bitcast i8 addrspace(4)* %t316 to <4 x i32> addrspace(4)*
  %t318 = load <4 x i32>, <4 x i32> addrspace(4)* %t317, align 16, !invariant.load !0
  call void @llvm.amdgcn.raw.buffer.store.f32(float %t314, <4 x i32> %t318, i32 %t315, i32 0, i32 0)
  %t319 = fptoui float %t8 to i32
  %t320 = freeze i32 %t319
  %t321 = call float @llvm.amdgcn.interp.p1(float %argument0, i32 0, i32 2, i32 %primitive_mask)
  %t322 = call float @llvm.amdgcn.interp.p2(float %t321, float %argument1, i32 0, i32 2, i32 %primitive_mask)
  %t323 = getelementptr i8, i8 addrspace(4)* %table, i32 64
  %t324 = bitcast i8 addrspace(4)* %t323 to <4 x i32> addrspace(4)*
  %t325 = load <4 x i32>, <4 x i32> addrspace(4)* %t324, align 16, !invariant.load !0
  call void @llvm.amdgcn.raw.buffer.store.f32(float %t322, <4 x i32> %t325, i32 0, i32 0, i32 0)
  %t326 = bitcast float %t292 to i32
  %t327 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t326, i32 32795)
  %t328 = call i32 @llvm.amdgcn.wqm.i32(i32 %t327)
  %t329 = fdiv float %argument4, %argument4, !fpmath !1
  %t330 = fdiv float %argument5, %argument4, !fpmath !1
  %t331 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t332 = bitcast i8 addrspace(4)* %t331 to <8 x i32> addrspace(4)*
  %t333 = load <8 x i32>, <8 x i32> addrspace(4)* %t332, align 16, !invariant.load !0
  %t334 = getelementptr i8, i8 addrspace(4)* %table, i32 32
  %t335 = bitcast i8 addrspace(4)* %t334 to <4 x i32> addrspace(4)*
  %t336 = load <4 x i32>, <4 x i32> addrspace(4)* %t335, align 16, !invariant.load !0
  %t337 = call <4 x float> @llvm.amdgcn.image.sample.b.2d.v4f32.f32.f32(i32 15, float 0x0000000000000000, float %t329, float %t330, <8 x i32> %t333, <4 x i32> %t336, i1 false, i32 0, i32 0) convergent
  %t338 = extractelement <4 x float> %t337, i32 0
  %t339 = extractelement <4 x float> %t337, i32 1
  %t340 = extractelement <4 x float> %t337, i32 2
  %t341 = extractelement <4 x float> %t337, i32 3
  %t342 = call i1 @llvm.amdgcn.live.mask()
  %t343 = xor i1 %t342, true
  %t344 = bitcast float %argument4 to i32
  %t345 = select i1 %t343, i32 -1031798784, i32 %t344
  %t346 = call i32 asm sideeffect "; 346", "=v,0"(i32 %t345) convergent
  %t347 = call i32 @llvm.amdgcn.softwqm.i32(i32 %t346)
  %t348 = call i32 @llvm.amdgcn.set.inactive.i32(i32 %t347, i32 -8388608)
  %t349 = call i64 asm sideeffect "; 349", "=s,0"(i64 -1) convergent
  %t350 = bitcast i64 %t349 to <2 x i32>
  %t351 = extractelement <2 x i32> %t350, i32 0
  %t352 = call i32 @llvm.amdgcn.mbcnt.lo(i32 %t351, i32 0)
  %t353 = extractelement <2 x i32> %t350, i32 1
  %t354 = call i32 @llvm.amdgcn.mbcnt.hi(i32 %t353, i32 %t352)
  %t355 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t348, i32 30)
  %t356 = and i32 %t354, 1
  %t357 = icmp ne i32 %t356, 0
  %t358 = select i1 %t357, i32 %t355, i32 -8388608
  %t359 = bitcast i32 %t348 to float
  %t360 = bitcast i32 %t358 to float
  %t361 = call float @llvm.maxnum.f32(float %t359, float %t360)
  %t362 = bitcast float %t361 to i32
  %t363 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t362, i32 60)
  %t364 = and i32 %t354, 2
  %t365 = icmp ne i32 %t364, 0
  %t366 = select i1 %t365, i32 %t363, i32 -8388608
  %t367 = bitcast i32 %t362 to float
  %t368 = bitcast i32 %t366 to float
  %t369 = call float @llvm.maxnum.f32(float %t367, float %t368)
  %t370 = bitcast float %t369 to i32
  %t371 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t370, i32 120)
  %t372 = and i32 %t354, 4
  %t373 = icmp ne i32 %t372, 0
  %t374 = select i1 %t373, i32 %t371, i32 -8388608
  %t375 = bitcast i32 %t370 to float
  %t376 = bitcast i32 %t374 to float
  %t377 = call float @llvm.maxnum.f32(float %t375, float %t376)
  %t378 = bitcast float %t377 to i32
  %t379 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t378, i32 240)
  %t380 = and i32 %t354, 8
  %t381 = icmp ne i32 %t380, 0
  %t382 = select i1 %t381, i32 %t379, i32 -8388608
  %t383 = bitcast i32 %t378 to float
  %t384 = bitcast i32 %t382 to float
  %t385 = call float @llvm.maxnum.f32(float %t383, float %t384)
  %t386 = bitcast float %t385 to i32
  %t387 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t386, i32 480)
  %t388 = and i32 %t354, 16
  %t389 = icmp ne i32 %t388, 0
  %t390 = select i1 %t389, i32 %t387, i32 -8388608
  %t391 = bitcast i32 %t386 to float
  %t392 = bitcast i32 %t390 to float
  %t393 = call float @llvm.maxnum.f32(float %t391, float %t392)
  %t394 = bitcast float %t393 to i32
  %t395 = call i32 @llvm.amdgcn.readlane(i32 %t394, i32 31)
  %t396 = and i32 %t354, 32
  %t397 = icmp ne i32 %t396, 0
  %t398 = select i1 %t397, i32 %t395, i32 -8388608
  %t399 = bitcast i32 %t394 to float
  %t400 = bitcast i32 %t398 to float
  %t401 = call float @llvm.maxnum.f32(float %t399, float %t400)
  %t402 = bitcast float %t401 to i32
  %t403 = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %t402)
  %t404 = call float @llvm.amdgcn.fract.f32(float %p30)
  %t405 = bitcast i32 %t403 to float
  %t406 = fadd float %t405, %t404
  %t407 = ptrtoint i8 addrspace(4)* %table to i64
  %t408 = bitcast i64 %t407 to <2 x i32>
  %t409 = extractelement <2 x i32> %t408, i32 0
  %t410 = extractelement <2 x i32> %t408, i32 1
  %t411 = ptrtoint i8 addrspace(4)* %push_constants to i64
  %t412 = bitcast i64 %t411 to <2 x i32>
  %t413 = extractelement <2 x i32> %t412, i32 0
  %t414 = extractelement <2 x i32> %t412, i32 1
  %t415 = bitcast i32 %t312 to float
  %t416 = bitcast i32 %t313 to float
  %t417 = bitcast i32 %t320 to float
  %t418 = bitcast i32 %t320 to float
  %t419 = bitcast i32 %t320 to float
  %t420 = bitcast i32 %t92 to float
  %t421 = bitcast i32 %t151 to float
  %t422 = bitcast i32 %t210 to float
  %t423 = bitcast i32 %t269 to float
  %t424 = bitcast i32 %t328 to float
  %t425 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } undef, i32 %t409, 0
  %t426 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %t425, i32 %t410, 1
  %t427 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %t426, i32 %t413, 2
  %t428 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %t427, i32 %t414, 3
  %t429 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %t428, i32 %primitive_mask, 4
  %t430 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %t429, i32 %scratch_offset, 5
  %t431 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %t430, float 0x0000000000000000, 6
  %t432 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %t431, float %p28, 7
  %t433 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %t432, float %t415, 8
  %t434 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %t433, float %t416, 9
  %t435 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %t434, float %p33, 10
  %t436 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %t435, float %p34, 11
  %t437 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %t436, float %p35, 12
  %t438 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %t437, float %p36, 13
  %t439 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %t438, float %t417, 14
  %t440 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %t439, float %t418, 15
  %t441 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %t440, float %t419, 16
  %t442 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %t441, float %t7, 17
  %t443 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %t442, float %t420, 18
  %t444 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %t443, float %t421, 19
  %t445 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %t444, float %t422, 20
  %t446 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %t445, float %t423, 21
  %t447 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %t446, float 0x0000000000000000, 22
  %t448 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %t447, float %t424, 23
  %t449 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %t448, float %t341, 24
  %t450 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %t449, float %t406, 25
  ret { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %t450
}
define amdgpu_ps void @main_epilog(i8 addrspace(4)* inreg %table, i8 addrspace(4)* inreg %push_constants, i32 inreg %primitive_mask, i32 inreg %scratch_offset, float %argument0, float %argument1, float %argument2, float %argument3, float %argument4, float %argument5, float %argument6, float %argument7, float %argument8, float %argument9, float %argument10, float %argument11, float %argument12, float %argument13, float %argument14, float %argument15, float %argument16, float %argument17, float %argument18, float %argument19) nounwind "no-jump-tables"="true" "denormal-fp-math-f32"="preserve-sign,preserve-sign" "InitialPSInputAddr"="16777215" "amdgpu-num-vgpr"="32" "amdgpu-num-sgpr"="48" {
b0:
  call void @llvm.amdgcn.exp.f32(i32 0, i32 15, float %argument0, float %argument1, float %argument2, float %argument3, i1 false, i1 false)
  call void @llvm.amdgcn.exp.f32(i32 1, i32 15, float %argument4, float %argument5, float %argument6, float %argument7, i1 false, i1 false)
  call void @llvm.amdgcn.exp.f32(i32 2, i32 7, float %argument8, float %argument9, float %argument10, float undef, i1 false, i1 false)
  call void @llvm.amdgcn.exp.f32(i32 3, i32 1, float %argument11, float undef, float undef, float undef, i1 false, i1 false)
  call void @llvm.amdgcn.exp.f32(i32 4, i32 15, float %argument12, float %argument13, float %argument14, float %argument15, i1 false, i1 false)
  call void @llvm.amdgcn.exp.f32(i32 5, i32 15, float %argument16, float %argument17, float %argument18, float %argument19, i1 true, i1 true)
  ret void
}

declare <4 x float> @llvm.amdgcn.image.sample.2d.v4f32.f32(i32, float, float, <8 x i32>, <4 x i32>, i1, i32, i32)
declare <4 x float> @llvm.amdgcn.image.sample.b.2d.v4f32.f32.f32(i32, float, float, float, <8 x i32>, <4 x i32>, i1, i32, i32)
declare float @llvm.amdgcn.fract.f32(float)
declare float @llvm.amdgcn.interp.p1(float, i32, i32, i32)
declare float @llvm.amdgcn.interp.p2(float, float, i32, i32, i32)
declare float @llvm.amdgcn.s.buffer.load.f32(<4 x i32>, i32, i32)
declare float @llvm.maxnum.f32(float, float)
declare float @llvm.minnum.f32(float, float)
declare i1 @llvm.amdgcn.live.mask()
declare i32 @llvm.amdgcn.ds.swizzle(i32, i32)
declare i32 @llvm.amdgcn.mbcnt.hi(i32, i32)
declare i32 @llvm.amdgcn.mbcnt.lo(i32, i32)
declare i32 @llvm.amdgcn.readlane(i32, i32)
declare i32 @llvm.amdgcn.set.inactive.i32(i32, i32)
declare i32 @llvm.amdgcn.softwqm.i32(i32)
declare i32 @llvm.amdgcn.strict.wwm.i32(i32)
declare i32 @llvm.amdgcn.wqm.i32(i32)
declare void @llvm.amdgcn.exp.f32(i32, i32, float, float, float, float, i1, i1)
declare void @llvm.amdgcn.raw.buffer.store.f32(float, <4 x i32>, i32, i32, i32)

!0 = !{}
!1 = !{float 2.5}
