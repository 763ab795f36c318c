; llc -mtriple=amdgcn-- -mcpu=tahiti -O2
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn--"

define amdgpu_ps { i32, i32, i32, i32, i32, i32, float, float } @main_prolog(i8 addrspace(4)* inreg %table, i8 addrspace(4)* inreg %push_constants, i32 inreg %primitive_mask, i32 inreg %scratch_offset, <2 x float> %barycentrics0, <2 x float> %barycentrics1, <2 x float> %barycentrics2, <3 x float> %pull_model, <2 x float> %barycentrics3, <2 x float> %barycentrics4, <2 x float> %barycentrics5, float %line_stipple, float %position0, float %position1, float %position2, float %position3, i32 %front_face) nounwind "no-jump-tables"="true" {
b0:
  %t0 = extractelement <2 x float> %barycentrics1, i32 0
  %t1 = extractelement <2 x float> %barycentrics1, i32 1
  %t2 = call float @llvm.amdgcn.interp.p1(float %t0, i32 0, i32 0, i32 %primitive_mask)
  %t3 = call float @llvm.amdgcn.interp.p2(float %t2, float %t1, i32 0, i32 0, i32 %primitive_mask)
  %t4 = extractelement <2 x float> %barycentrics1, i32 0
  %t5 = extractelement <2 x float> %barycentrics1, i32 1
  %t6 = call float @llvm.amdgcn.interp.p1(float %t4, i32 0, i32 1, i32 %primitive_mask)
  %t7 = call float @llvm.amdgcn.interp.p2(float %t6, float %t5, i32 0, i32 1, i32 %primitive_mask)
  %t8 = ptrtoint i8 addrspace(4)* %table to i64
  %t9 = bitcast i64 %t8 to <2 x i32>
  %t10 = extractelement <2 x i32> %t9, i32 0
  %t11 = extractelement <2 x i32> %t9, i32 1
  %t12 = ptrtoint i8 addrspace(4)* %push_constants to i64
  %t13 = bitcast i64 %t12 to <2 x i32>
  %t14 = extractelement <2 x i32> %t13, i32 0
  %t15 = extractelement <2 x i32> %t13, i32 1
  %t16 = insertvalue { i32, i32, i32, i32, i32, i32, float, float } undef, i32 %t10, 0
  %t17 = insertvalue { i32, i32, i32, i32, i32, i32, float, float } %t16, i32 %t11, 1
  %t18 = insertvalue { i32, i32, i32, i32, i32, i32, float, float } %t17, i32 %t14, 2
  %t19 = insertvalue { i32, i32, i32, i32, i32, i32, float, float } %t18, i32 %t15, 3
  %t20 = insertvalue { i32, i32, i32, i32, i32, i32, float, float } %t19, i32 %primitive_mask, 4
  %t21 = insertvalue { i32, i32, i32, i32, i32, i32, float, float } %t20, i32 %scratch_offset, 5
  %t22 = insertvalue { i32, i32, i32, i32, i32, i32, float, float } %t21, float %t3, 6
  %t23 = insertvalue { i32, i32, i32, i32, i32, i32, float, float } %t22, float %t7, 7
  ret { i32, i32, i32, i32, i32, i32, float, float } %t23
}
define amdgpu_ps { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } @main(i8 addrspace(4)* inreg %table, i8 addrspace(4)* inreg %push_constants, i32 inreg %primitive_mask, i32 inreg %scratch_offset, float %argument0, float %argument1) nounwind "no-jump-tables"="true" "InitialPSInputAddr"="16777215" "amdgpu-num-vgpr"="28" "amdgpu-num-sgpr"="48" {
b0:
  %t0 = insertelement <4 x float> undef, float 0x0000000000000000, i32 0
  %t1 = insertelement <4 x float> %t0, float 0x0000000000000000, i32 1
  %t2 = insertelement <4 x float> %t1, float 0x0000000000000000, i32 2
  %t3 = insertelement <4 x float> %t2, float 0x0000000000000000, i32 3
  %t4 = insertelement <3 x float> undef, float 0x0000000000000000, i32 0
  %t5 = insertelement <3 x float> %t4, float 0x0000000000000000, i32 1
  %t6 = insertelement <3 x float> %t5, float 0x0000000000000000, i32 2
  br label %b1
b1:
  %p4 = phi <4 x float> [ %t3, %b0 ], [ %t110, %b12 ]
  %p8 = phi <3 x float> [ %t6, %b0 ], [ %t114, %b12 ]
  %t7 = extractelement <4 x float> %p4, i32 0
  %t8 = extractelement <4 x float> %p4, i32 1
  %t9 = extractelement <4 x float> %p4, i32 2
  %t10 = extractelement <4 x float> %p4, i32 3
  %t11 = extractelement <3 x float> %p8, i32 0
  %t12 = extractelement <3 x float> %p8, i32 1
  %t13 = extractelement <3 x float> %p8, i32 2
  %t14 = call float @llvm.amdgcn.interp.mov(i32 2, i32 0, i32 3, i32 %primitive_mask)
  %t15 = bitcast float %t14 to i32
  %t16 = and i32 %t15, 7
  %t17 = bitcast float %t13 to i32
  %t18 = icmp slt i32 %t17, %t16
  %t19 = xor i1 %t18, true
  br i1 %t19, label %b2, label %b3
b2:
  %t20 = insertelement <4 x float> undef, float %t7, i32 0
  %t21 = insertelement <4 x float> %t20, float %t8, i32 1
  %t22 = insertelement <4 x float> %t21, float %t9, i32 2
  %t23 = insertelement <4 x float> %t22, float %t10, i32 3
  %t24 = insertelement <3 x float> undef, float %t11, i32 0
  %t25 = insertelement <3 x float> %t24, float %t12, i32 1
  %t26 = insertelement <3 x float> %t25, float %t13, i32 2
  br label %b13
b3:
  br label %b4
b4:
  %t27 = bitcast float %t13 to i32
  %t28 = add i32 %t27, 1
  %t29 = bitcast float %t7 to i32
  %t30 = bitcast float %t8 to i32
  %t31 = insertelement <2 x i32> undef, i32 %t29, i32 0
  %t32 = insertelement <2 x i32> %t31, i32 %t30, i32 1
  %t33 = insertelement <4 x float> undef, float %t9, i32 0
  %t34 = insertelement <4 x float> %t33, float %t10, i32 1
  %t35 = insertelement <4 x float> %t34, float %t11, i32 2
  %t36 = insertelement <4 x float> %t35, float %t12, i32 3
  br label %b5
b5:
  %p18 = phi <2 x i32> [ %t32, %b4 ], [ %t96, %b11 ]
  %p20 = phi <4 x float> [ %t36, %b4 ], [ %t100, %b11 ]
  %p24 = phi i32 [ 0, %b4 ], [ %t43, %b11 ]
  %t37 = extractelement <2 x i32> %p18, i32 0
  %t38 = extractelement <2 x i32> %p18, i32 1
  %t39 = extractelement <4 x float> %p20, i32 0
  %t40 = extractelement <4 x float> %p20, i32 1
  %t41 = extractelement <4 x float> %p20, i32 2
  %t42 = extractelement <4 x float> %p20, i32 3
  %t43 = add i32 %p24, 1
  %t44 = fcmp une float %argument1, 0x0000000000000000
  br i1 %t44, label %b6, label %b7
b6:
  %t45 = fptosi float %argument0 to i32
  %t46 = freeze i32 %t45
  br label %b8
b7:
  %t47 = call float @llvm.amdgcn.interp.mov(i32 2, i32 3, i32 3, i32 %primitive_mask)
  %t48 = bitcast float %t47 to i32
  br label %b8
b8:
  %p29 = phi i32 [ %t46, %b6 ], [ %t48, %b7 ]
  %t49 = and i32 %p29, 3
  %t50 = icmp ult i32 %t49, %t43
  %t51 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t52 = bitcast i8 addrspace(4)* %t51 to <4 x i32> addrspace(4)*
  %t53 = load <4 x i32>, <4 x i32> addrspace(4)* %t52, align 16, !invariant.load !0
  %t54 = call <2 x i32> @llvm.amdgcn.s.buffer.load.v2i32(<4 x i32> %t53, i32 0, i32 0) nomerge
  %t55 = extractelement <2 x i32> %t54, i32 0
  %t56 = extractelement <2 x i32> %t54, i32 1
  %t57 = add i32 %t37, %t55
  %t58 = add i32 %t38, %t56
  %t59 = select i1 %t50, i32 1, i32 0
  %t60 = and i32 1, 63
  %t61 = and i32 1, 63
  %t62 = shl i32 %t61, 8
  %t63 = or i32 %t60, %t62
  %t64 = call i32 @llvm.umin.i32(i32 %t59, i32 3)
  %t65 = mul i32 %t64, 32
  %t66 = add i32 %t65, 32
  %t67 = getelementptr i8, i8 addrspace(4)* %table, i32 %t66
  %t68 = bitcast i8 addrspace(4)* %t67 to <8 x i32> addrspace(4)*
  %t69 = load <8 x i32>, <8 x i32> addrspace(4)* %t68, align 16, !invariant.load !0
  %t70 = call i32 @llvm.umin.i32(i32 %t59, i32 3)
  %t71 = mul i32 %t70, 16
  %t72 = add i32 %t71, 160
  %t73 = getelementptr i8, i8 addrspace(4)* %table, i32 %t72
  %t74 = bitcast i8 addrspace(4)* %t73 to <4 x i32> addrspace(4)*
  %t75 = load <4 x i32>, <4 x i32> addrspace(4)* %t74, align 16, !invariant.load !0
  %t76 = call <4 x float> @llvm.amdgcn.image.gather4.lz.o.2d.v4f32.f32(i32 2, i32 %t63, float 0x0000000000000000, float 0x0000000000000000, <8 x i32> %t69, <4 x i32> %t75, i1 false, i32 0, i32 0)
  %t77 = extractelement <4 x float> %t76, i32 0
  %t78 = extractelement <4 x float> %t76, i32 1
  %t79 = extractelement <4 x float> %t76, i32 2
  %t80 = extractelement <4 x float> %t76, i32 3
  %t81 = fadd nsz float %t39, %t77
  %t82 = fadd nsz float %t40, %t78
  %t83 = fadd nsz float %t41, %t79
  %t84 = fadd nsz float %t42, %t80
  %t85 = xor i1 %t50, true
  %t86 = xor i1 %t85, true
  br i1 %t86, label %b9, label %b10
b9:
  %t87 = bitcast i32 %t57 to float
  %t88 = bitcast i32 %t58 to float
  %t89 = insertelement <4 x float> undef, float %t87, i32 0
  %t90 = insertelement <4 x float> %t89, float %t88, i32 1
  %t91 = insertelement <4 x float> %t90, float %t81, i32 2
  %t92 = insertelement <4 x float> %t91, float %t82, i32 3
  %t93 = insertelement <2 x float> undef, float %t83, i32 0
  %t94 = insertelement <2 x float> %t93, float %t84, i32 1
  br label %b12
b10:
  br label %b11
b11:
  %t95 = insertelement <2 x i32> undef, i32 %t57, i32 0
  %t96 = insertelement <2 x i32> %t95, i32 %t58, i32 1
  %t97 = insertelement <4 x float> undef, float %t81, i32 0
  %t98 = insertelement <4 x float> %t97, float %t82, i32 1
  %t99 = insertelement <4 x float> %t98, float %t83, i32 2
  %t100 = insertelement <4 x float> %t99, float %t84, i32 3
  br label %b5
b12:
  %p50 = phi <4 x float> [ %t92, %b9 ]
  %p54 = phi <2 x float> [ %t94, %b9 ]
  %t101 = extractelement <4 x float> %p50, i32 0
  %t102 = extractelement <4 x float> %p50, i32 1
  %t103 = extractelement <4 x float> %p50, i32 2
  %t104 = extractelement <4 x float> %p50, i32 3
  %t105 = extractelement <2 x float> %p54, i32 0
  %t106 = extractelement <2 x float> %p54, i32 1
  %t107 = insertelement <4 x float> undef, float %t101, i32 0
  %t108 = insertelement <4 x float> %t107, float %t102, i32 1
  %t109 = insertelement <4 x float> %t108, float %t103, i32 2
  %t110 = insertelement <4 x float> %t109, float %t104, i32 3
  %t111 = bitcast i32 %t28 to float
  %t112 = insertelement <3 x float> undef, float %t105, i32 0
  %t113 = insertelement <3 x float> %t112, float %t106, i32 1
  %t114 = insertelement <3 x float> %t113, float %t111, i32 2
  br label %b1
b13:
  %p56 = phi <4 x float> [ %t23, %b2 ]
  %p60 = phi <3 x float> [ %t26, %b2 ]
  %t115 = extractelement <4 x float> %p56, i32 0
  %t116 = extractelement <4 x float> %p56, i32 1
  %t117 = extractelement <4 x float> %p56, i32 2
  %t118 = extractelement <4 x float> %p56, i32 3
  %t119 = extractelement <3 x float> %p60, i32 0
  %t120 = extractelement <3 x float> %p60, i32 1
  %t121 = extractelement <3 x float> %p60, i32 2
  %t122 = ptrtoint i8 addrspace(4)* %table to i64
  %t123 = bitcast i64 %t122 to <2 x i32>
  %t124 = extractelement <2 x i32> %t123, i32 0
  %t125 = extractelement <2 x i32> %t123, i32 1
  %t126 = ptrtoint i8 addrspace(4)* %push_constants to i64
  %t127 = bitcast i64 %t126 to <2 x i32>
  %t128 = extractelement <2 x i32> %t127, i32 0
  %t129 = extractelement <2 x i32> %t127, i32 1
  %t130 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } undef, i32 %t124, 0
  %t131 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %t130, i32 %t125, 1
  %t132 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %t131, i32 %t128, 2
  %t133 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %t132, i32 %t129, 3
  %t134 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %t133, i32 %primitive_mask, 4
  %t135 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %t134, i32 %scratch_offset, 5
  %t136 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %t135, float 0x0000000000000000, 6
  %t137 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %t136, float 0x0000000000000000, 7
  %t138 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %t137, float %t115, 8
  %t139 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %t138, float %t116, 9
  %t140 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %t139, float %t117, 10
  %t141 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %t140, float %t118, 11
  %t142 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %t141, float %t119, 12
  %t143 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %t142, float %t120, 13
  %t144 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %t143, float %t121, 14
  %t145 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %t144, float %t121, 15
  %t146 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %t145, float %t121, 16
  %t147 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %t146, float 0x0000000000000000, 17
  %t148 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %t147, float 0x0000000000000000, 18
  %t149 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %t148, float 0x0000000000000000, 19
  %t150 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %t149, float 0x0000000000000000, 20
  %t151 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %t150, float 0x3FF0000000000000, 21
  %t152 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %t151, float 0x3FF0000000000000, 22
  %t153 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %t152, float 0x36A0000000000000, 23
  %t154 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %t153, float 0x36A0000000000000, 24
  %t155 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %t154, float 0x36A0000000000000, 25
  ret { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %t155
}
define amdgpu_ps void @main_epilog(i8 addrspace(4)* inreg %table, i8 addrspace(4)* inreg %push_constants, i32 inreg %primitive_mask, i32 inreg %scratch_offset, float %argument0, float %argument1, float %argument2, float %argument3, float %argument4, float %argument5, float %argument6, float %argument7, float %argument8, float %argument9, float %argument10, float %argument11, float %argument12, float %argument13, float %argument14, float %argument15, float %argument16, float %argument17, float %argument18, float %argument19) nounwind "no-jump-tables"="true" "InitialPSInputAddr"="16777215" "amdgpu-num-vgpr"="28" "amdgpu-num-sgpr"="48" {
b0:
  call void @llvm.amdgcn.exp.f32(i32 0, i32 15, float %argument0, float %argument1, float %argument2, float %argument3, i1 false, i1 false)
  call void @llvm.amdgcn.exp.f32(i32 1, i32 15, float %argument4, float %argument5, float %argument6, float %argument7, i1 false, i1 false)
  call void @llvm.amdgcn.exp.f32(i32 2, i32 7, float %argument8, float %argument9, float %argument10, float undef, i1 false, i1 false)
  call void @llvm.amdgcn.exp.f32(i32 3, i32 15, float %argument11, float %argument12, float %argument13, float %argument14, i1 false, i1 false)
  call void @llvm.amdgcn.exp.f32(i32 4, i32 3, float %argument15, float %argument16, float undef, float undef, i1 false, i1 false)
  call void @llvm.amdgcn.exp.f32(i32 5, i32 7, float %argument17, float %argument18, float %argument19, float undef, i1 true, i1 true)
  ret void
}

declare <2 x i32> @llvm.amdgcn.s.buffer.load.v2i32(<4 x i32>, i32, i32)
declare <4 x float> @llvm.amdgcn.image.gather4.lz.o.2d.v4f32.f32(i32, i32, float, float, <8 x i32>, <4 x i32>, i1, i32, i32)
declare float @llvm.amdgcn.interp.mov(i32, i32, i32, i32)
declare float @llvm.amdgcn.interp.p1(float, i32, i32, i32)
declare float @llvm.amdgcn.interp.p2(float, float, i32, i32, i32)
declare i32 @llvm.umin.i32(i32, i32)
declare void @llvm.amdgcn.exp.f32(i32, i32, float, float, float, float, i1, i1)

!0 = !{}
!1 = !{float 2.5}
