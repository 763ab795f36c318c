; llc -mtriple=amdgcn-- -mcpu=gfx900 -O2
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn--"

define amdgpu_vs { i32, i32, i32, i32, i32, i32, i32 } @main_prolog(i8 addrspace(4)* inreg %table, i8 addrspace(4)* inreg %push_constants, i32 inreg %base_vertex, i32 inreg %base_instance, i32 inreg %scratch_offset, i32 %vertex_id, i32 %instance_id) nounwind "no-jump-tables"="true" "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
b0:
  %t0 = ptrtoint i8 addrspace(4)* %table to i64
  %t1 = bitcast i64 %t0 to <2 x i32>
  %t2 = extractelement <2 x i32> %t1, i32 0
  %t3 = extractelement <2 x i32> %t1, i32 1
  %t4 = ptrtoint i8 addrspace(4)* %push_constants to i64
  %t5 = bitcast i64 %t4 to <2 x i32>
  %t6 = extractelement <2 x i32> %t5, i32 0
  %t7 = extractelement <2 x i32> %t5, i32 1
  %t8 = insertvalue { i32, i32, i32, i32, i32, i32, i32 } undef, i32 %t2, 0
  %t9 = insertvalue { i32, i32, i32, i32, i32, i32, i32 } %t8, i32 %t3, 1
  %t10 = insertvalue { i32, i32, i32, i32, i32, i32, i32 } %t9, i32 %t6, 2
  %t11 = insertvalue { i32, i32, i32, i32, i32, i32, i32 } %t10, i32 %t7, 3
  %t12 = insertvalue { i32, i32, i32, i32, i32, i32, i32 } %t11, i32 %base_vertex, 4
  %t13 = insertvalue { i32, i32, i32, i32, i32, i32, i32 } %t12, i32 %base_instance, 5
  %t14 = insertvalue { i32, i32, i32, i32, i32, i32, i32 } %t13, i32 %scratch_offset, 6
  ret { i32, i32, i32, i32, i32, i32, i32 } %t14
}
define amdgpu_vs { i32, i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float } @main(i8 addrspace(4)* inreg %table, i8 addrspace(4)* inreg %push_constants, i32 inreg %base_vertex, i32 inreg %base_instance, i32 inreg %scratch_offset) nounwind "no-jump-tables"="true" "denormal-fp-math-f32"="preserve-sign,preserve-sign" "amdgpu-num-vgpr"="24" "amdgpu-num-sgpr"="48" {
b0:
  %t0 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t1 = bitcast i8 addrspace(4)* %t0 to <8 x i32> addrspace(4)*
  %t2 = load <8 x i32>, <8 x i32> addrspace(4)* %t1, align 16, !invariant.load !0
  %t3 = getelementptr i8, i8 addrspace(4)* %table, i32 32
  %t4 = bitcast i8 addrspace(4)* %t3 to <4 x i32> addrspace(4)*
  %t5 = load <4 x i32>, <4 x i32> addrspace(4)* %t4, align 16, !invariant.load !0
  %t6 = call <4 x float> @llvm.amdgcn.image.gather4.lz.2d.v4f32.f32(i32 1, float 0x0000000000000000, float 0x0000000000000000, <8 x i32> %t2, <4 x i32> %t5, i1 false, i32 0, i32 0)
  %t7 = extractelement <4 x float> %t6, i32 0
  %t8 = extractelement <4 x float> %t6, i32 1
  %t9 = extractelement <4 x float> %t6, i32 2
  %t10 = extractelement <4 x float> %t6, i32 3
  %t11 = bitcast float %t7 to i32
  %t12 = call i32 asm sideeffect "; 12", "=v,0"(i32 %t11) convergent
  %t13 = call i32 @llvm.amdgcn.set.inactive.i32(i32 %t12, i32 0)
  %t14 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %t13, i32 312, i32 15, i32 15, i1 false)
  %t15 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %t14, i32 273, i32 15, i32 15, i1 false)
  %t16 = bitcast i32 %t14 to float
  %t17 = bitcast i32 %t15 to float
  %t18 = fadd float %t16, %t17
  %t19 = bitcast float %t18 to i32
  %t20 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %t19, i32 274, i32 15, i32 15, i1 false)
  %t21 = bitcast i32 %t19 to float
  %t22 = bitcast i32 %t20 to float
  %t23 = fadd float %t21, %t22
  %t24 = bitcast float %t23 to i32
  %t25 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %t24, i32 276, i32 15, i32 15, i1 false)
  %t26 = bitcast i32 %t24 to float
  %t27 = bitcast i32 %t25 to float
  %t28 = fadd float %t26, %t27
  %t29 = bitcast float %t28 to i32
  %t30 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %t29, i32 280, i32 15, i32 15, i1 false)
  %t31 = bitcast i32 %t29 to float
  %t32 = bitcast i32 %t30 to float
  %t33 = fadd float %t31, %t32
  %t34 = bitcast float %t33 to i32
  %t35 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %t34, i32 322, i32 10, i32 15, i1 false)
  %t36 = bitcast i32 %t34 to float
  %t37 = bitcast i32 %t35 to float
  %t38 = fadd float %t36, %t37
  %t39 = bitcast float %t38 to i32
  %t40 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %t39, i32 323, i32 12, i32 15, i1 false)
  %t41 = bitcast i32 %t39 to float
  %t42 = bitcast i32 %t40 to float
  %t43 = fadd float %t41, %t42
  %t44 = bitcast float %t43 to i32
  %t45 = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %t44)
  %t46 = bitcast float %t8 to i32
  %t47 = call i32 asm sideeffect "; 47", "=v,0"(i32 %t46) convergent
  %t48 = call i32 @llvm.amdgcn.set.inactive.i32(i32 %t47, i32 0)
  %t49 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %t48, i32 312, i32 15, i32 15, i1 false)
  %t50 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %t49, i32 273, i32 15, i32 15, i1 false)
  %t51 = bitcast i32 %t49 to float
  %t52 = bitcast i32 %t50 to float
  %t53 = fadd float %t51, %t52
  %t54 = bitcast float %t53 to i32
  %t55 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %t54, i32 274, i32 15, i32 15, i1 false)
  %t56 = bitcast i32 %t54 to float
  %t57 = bitcast i32 %t55 to float
  %t58 = fadd float %t56, %t57
  %t59 = bitcast float %t58 to i32
  %t60 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %t59, i32 276, i32 15, i32 15, i1 false)
  %t61 = bitcast i32 %t59 to float
  %t62 = bitcast i32 %t60 to float
  %t63 = fadd float %t61, %t62
  %t64 = bitcast float %t63 to i32
  %t65 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %t64, i32 280, i32 15, i32 15, i1 false)
  %t66 = bitcast i32 %t64 to float
  %t67 = bitcast i32 %t65 to float
  %t68 = fadd float %t66, %t67
  %t69 = bitcast float %t68 to i32
  %t70 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %t69, i32 322, i32 10, i32 15, i1 false)
  %t71 = bitcast i32 %t69 to float
  %t72 = bitcast i32 %t70 to float
  %t73 = fadd float %t71, %t72
  %t74 = bitcast float %t73 to i32
  %t75 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %t74, i32 323, i32 12, i32 15, i1 false)
  %t76 = bitcast i32 %t74 to float
  %t77 = bitcast i32 %t75 to float
  %t78 = fadd float %t76, %t77
  %t79 = bitcast float %t78 to i32
  %t80 = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %t79)
  %t81 = bitcast float %t9 to i32
  %t82 = call i32 asm sideeffect "; 82", "=v,0"(i32 %t81) convergent
  %t83 = call i32 @llvm.amdgcn.set.inactive.i32(i32 %t82, i32 0)
  %t84 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %t83, i32 312, i32 15, i32 15, i1 false)
  %t85 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %t84, i32 273, i32 15, i32 15, i1 false)
  %t86 = bitcast i32 %t84 to float
  %t87 = bitcast i32 %t85 to float
  %t88 = fadd float %t86, %t87
  %t89 = bitcast float %t88 to i32
  %t90 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %t89, i32 274, i32 15, i32 15, i1 false)
  %t91 = bitcast i32 %t89 to float
  %t92 = bitcast i32 %t90 to float
  %t93 = fadd float %t91, %t92
  %t94 = bitcast float %t93 to i32
  %t95 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %t94, i32 276, i32 15, i32 15, i1 false)
  %t96 = bitcast i32 %t94 to float
  %t97 = bitcast i32 %t95 to float
  %t98 = fadd float %t96, %t97
  %t99 = bitcast float %t98 to i32
  %t100 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %t99, i32 280, i32 15, i32 15, i1 false)
  %t101 = bitcast i32 %t99 to float
  %t102 = bitcast i32 %t100 to float
  %t103 = fadd float %t101, %t102
  %t104 = bitcast float %t103 to i32
  %t105 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %t104, i32 322, i32 10, i32 15, i1 false)
  %t106 = bitcast i32 %t104 to float
  %t107 = bitcast i32 %t105 to float
  %t108 = fadd float %t106, %t107
  %t109 = bitcast float %t108 to i32
  %t110 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %t109, i32 323, i32 12, i32 15, i1 false)
  %t111 = bitcast i32 %t109 to float
  %t112 = bitcast i32 %t110 to float
  %t113 = fadd float %t111, %t112
  %t114 = bitcast float %t113 to i32
  %t115 = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %t114)
  %t116 = bitcast float %t10 to i32
  %t117 = call i32 asm sideeffect "; 117", "=v,0"(i32 %t116) convergent
  %t118 = call i32 @llvm.amdgcn.set.inactive.i32(i32 %t117, i32 0)
  %t119 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %t118, i32 312, i32 15, i32 15, i1 false)
  %t120 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %t119, i32 273, i32 15, i32 15, i1 false)
  %t121 = bitcast i32 %t119 to float
  %t122 = bitcast i32 %t120 to float
  %t123 = fadd float %t121, %t122
  %t124 = bitcast float %t123 to i32
  %t125 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %t124, i32 274, i32 15, i32 15, i1 false)
  %t126 = bitcast i32 %t124 to float
  %t127 = bitcast i32 %t125 to float
  %t128 = fadd float %t126, %t127
  %t129 = bitcast float %t128 to i32
  %t130 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %t129, i32 276, i32 15, i32 15, i1 false)
  %t131 = bitcast i32 %t129 to float
  %t132 = bitcast i32 %t130 to float
  %t133 = fadd float %t131, %t132
  %t134 = bitcast float %t133 to i32
  %t135 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %t134, i32 280, i32 15, i32 15, i1 false)
  %t136 = bitcast i32 %t134 to float
  %t137 = bitcast i32 %t135 to float
  %t138 = fadd float %t136, %t137
  %t139 = bitcast float %t138 to i32
  %t140 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %t139, i32 322, i32 10, i32 15, i1 false)
  %t141 = bitcast i32 %t139 to float
  %t142 = bitcast i32 %t140 to float
  %t143 = fadd float %t141, %t142
  %t144 = bitcast float %t143 to i32
  %t145 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %t144, i32 323, i32 12, i32 15, i1 false)
  %t146 = bitcast i32 %t144 to float
  %t147 = bitcast i32 %t145 to float
  %t148 = fadd float %t146, %t147
  %t149 = bitcast float %t148 to i32
  %t150 = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %t149)
  %t151 = ptrtoint i8 addrspace(4)* %table to i64
  %t152 = bitcast i64 %t151 to <2 x i32>
  %t153 = extractelement <2 x i32> %t152, i32 0
  %t154 = extractelement <2 x i32> %t152, i32 1
  %t155 = ptrtoint i8 addrspace(4)* %push_constants to i64
  %t156 = bitcast i64 %t155 to <2 x i32>
  %t157 = extractelement <2 x i32> %t156, i32 0
  %t158 = extractelement <2 x i32> %t156, i32 1
  %t159 = bitcast i32 %t45 to float
  %t160 = bitcast i32 %t80 to float
  %t161 = bitcast i32 %t115 to float
  %t162 = bitcast i32 %t150 to float
  %t163 = insertvalue { i32, i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float } undef, i32 %t153, 0
  %t164 = insertvalue { i32, i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float } %t163, i32 %t154, 1
  %t165 = insertvalue { i32, i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float } %t164, i32 %t157, 2
  %t166 = insertvalue { i32, i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float } %t165, i32 %t158, 3
  %t167 = insertvalue { i32, i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float } %t166, i32 %base_vertex, 4
  %t168 = insertvalue { i32, i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float } %t167, i32 %base_instance, 5
  %t169 = insertvalue { i32, i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float } %t168, i32 %scratch_offset, 6
  %t170 = insertvalue { i32, i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float } %t169, float %t159, 7
  %t171 = insertvalue { i32, i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float } %t170, float %t160, 8
  %t172 = insertvalue { i32, i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float } %t171, float %t161, 9
  %t173 = insertvalue { i32, i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float } %t172, float %t162, 10
  %t174 = insertvalue { i32, i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float } %t173, float 0x36A0000000000000, 11
  %t175 = insertvalue { i32, i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float } %t174, float 0x36A0000000000000, 12
  %t176 = insertvalue { i32, i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float } %t175, float 0x0000000000000000, 13
  %t177 = insertvalue { i32, i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float } %t176, float 0x0000000000000000, 14
  %t178 = insertvalue { i32, i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float } %t177, float 0x0000000000000000, 15
  ret { i32, i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float } %t178
}
define amdgpu_vs void @main_epilog(i8 addrspace(4)* inreg %table, i8 addrspace(4)* inreg %push_constants, i32 inreg %base_vertex, i32 inreg %base_instance, i32 inreg %scratch_offset, float %argument0, float %argument1, float %argument2, float %argument3, float %argument4, float %argument5, float %argument6, float %argument7, float %argument8) nounwind "no-jump-tables"="true" "denormal-fp-math-f32"="preserve-sign,preserve-sign" "amdgpu-num-vgpr"="24" "amdgpu-num-sgpr"="48" {
b0:
  call void @llvm.amdgcn.exp.f32(i32 12, i32 15, float %argument0, float %argument1, float %argument2, float %argument3, i1 true, i1 false)
  call void @llvm.amdgcn.exp.f32(i32 34, i32 3, float %argument4, float %argument5, float undef, float undef, i1 false, i1 false)
  call void @llvm.amdgcn.exp.f32(i32 36, i32 7, float %argument6, float %argument7, float %argument8, float undef, i1 false, i1 false)
  ret void
}

declare <4 x float> @llvm.amdgcn.image.gather4.lz.2d.v4f32.f32(i32, float, float, <8 x i32>, <4 x i32>, i1, i32, i32)
declare i32 @llvm.amdgcn.set.inactive.i32(i32, i32)
declare i32 @llvm.amdgcn.strict.wwm.i32(i32)
declare i32 @llvm.amdgcn.update.dpp.i32(i32, i32, i32, i32, i32, i1)
declare void @llvm.amdgcn.exp.f32(i32, i32, float, float, float, float, i1, i1)

!0 = !{}
!1 = !{float 2.5}
