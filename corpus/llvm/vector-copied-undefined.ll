; llc -mtriple=amdgcn-- -mcpu=bonaire -O2
; ModuleID = '<stdin>'
source_filename = "<stdin>"
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn-unknown-unknown"

; Function Attrs: nounwind
define amdgpu_ps void @main(i8 addrspace(4)* inreg %table, i8 addrspace(4)* inreg %push_constants, i32 inreg %primitive_mask, <2 x float> %barycentrics0, <2 x float> %barycentrics1, <2 x float> %barycentrics2, <3 x float> %pull_model, <2 x float> %barycentrics3, <2 x float> %barycentrics4, <2 x float> %barycentrics5, float %line_stipple, float %position0, float %position1, float %position2, float %position3, i32 %front_face) #0 {
b0:
  %t0 = extractelement <2 x float> %barycentrics1, i32 0
  %t1 = extractelement <2 x float> %barycentrics1, i32 1
  %t2 = call float @llvm.amdgcn.interp.p1(float %t0, i32 0, i32 2, i32 %primitive_mask)
  %t3 = call float @llvm.amdgcn.interp.p2(float %t2, float %t1, i32 0, i32 2, i32 %primitive_mask)
  %t4 = extractelement <2 x float> %barycentrics2, i32 0
  %t5 = extractelement <2 x float> %barycentrics2, i32 1
  %t6 = call float @llvm.amdgcn.interp.p1(float %t4, i32 2, i32 1, i32 %primitive_mask)
  %t7 = call float @llvm.amdgcn.interp.p2(float %t6, float %t5, i32 2, i32 1, i32 %primitive_mask)
  %t8 = fmul float %t7, 1.600000e+01
  %t9 = call float @llvm.floor.f32(float %t8)
  %t10 = fmul float %t9, 6.250000e-02
  %t11 = call float @llvm.amdgcn.fract.f32(float %t10)
  %t12 = fneg float %t11
  %t13 = fadd float 1.000000e+00, %t12
  %t14 = fmul float %t3, %t13
  %t15 = fmul float -6.000000e+00, %t11
  %t16 = fadd float %t14, %t15
  %t19 = call float @llvm.amdgcn.interp.p1(float %t0, i32 0, i32 0, i32 %primitive_mask)
  %t20 = call float @llvm.amdgcn.interp.p2(float %t19, float %t1, i32 0, i32 0, i32 %primitive_mask)
  %t21 = bitcast float %t20 to i32
  %t22 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t21, i32 32768)
  %t23 = bitcast i32 %t22 to float
  %t24 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t21, i32 32853)
  %t25 = bitcast i32 %t24 to float
  %t26 = fsub float %t25, %t23
  %t27 = call float @llvm.amdgcn.wqm.f32(float %t26)
  %t28 = call float @llvm.fabs.f32(float %t27)
  %t32 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t21, i32 32938)
  %t33 = bitcast i32 %t32 to float
  %t34 = fsub float %t33, %t23
  %t35 = call float @llvm.amdgcn.wqm.f32(float %t34)
  %t36 = call float @llvm.fabs.f32(float %t35)
  %t37 = fadd float %t28, %t36
  %t38 = fadd float %t16, %t37
  %t39 = fmul float %t38, 8.000000e+00
  %t40 = call float @llvm.trunc.f32(float %t39)
  %t41 = fmul float %t40, 3.125000e-02
  %t42 = call float @llvm.maxnum.f32(float %t41, float -3.200000e+01)
  %t43 = call float @llvm.minnum.f32(float %t42, float 3.200000e+01)
  %t44 = getelementptr i8, i8 addrspace(4)* %table, i32 64
  %t45 = bitcast i8 addrspace(4)* %t44 to <4 x i32> addrspace(4)*
  %t46 = load <4 x i32>, <4 x i32> addrspace(4)* %t45, align 16, !invariant.load !0
  %t47 = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %t46, i32 16, i32 0) #6
  %t48 = and i32 %t47, 3
  %t49 = add i32 %t48, 3
  %t50 = call i32 @llvm.umin.i32(i32 %t49, i32 7)
  %t51 = call i32 @llvm.amdgcn.readfirstlane(i32 %t50)
  %t52 = mul i32 %t51, 16
  %t54 = getelementptr i8, i8 addrspace(4)* %table, i32 %t52
  %t55 = bitcast i8 addrspace(4)* %t54 to <4 x i32> addrspace(4)*
  %t56 = load <4 x i32>, <4 x i32> addrspace(4)* %t55, align 16, !invariant.load !0
  %t57 = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %t56, i32 24, i32 0) #7
  %t58 = and i32 %t57, 1
  %t59 = icmp eq i32 %t58, 1
  br i1 %t59, label %b1, label %b21

b1:                                               ; preds = %b0
  %t64 = call i32 @llvm.amdgcn.ds.swizzle(i32 1065353216, i32 32836)
  %t65 = bitcast i32 %t64 to float
  %t66 = call i32 @llvm.amdgcn.ds.swizzle(i32 1065353216, i32 33006)
  %t67 = bitcast i32 %t66 to float
  %t68 = fsub float %t67, %t65
  %t69 = call float @llvm.amdgcn.wqm.f32(float %t68)
  br label %b2

b2:                                               ; preds = %b19, %b1
  %p55 = phi <4 x float> [ zeroinitializer, %b1 ], [ %t183, %b19 ]
  %p59 = phi <4 x float> [ zeroinitializer, %b1 ], [ %t187, %b19 ]
  %p63 = phi float [ %t43, %b1 ], [ %t170, %b19 ]
  %p65 = phi i32 [ 2, %b1 ], [ %t178, %b19 ]
  %t78 = extractelement <4 x float> %p55, i32 0
  %t79 = extractelement <4 x float> %p55, i32 1
  %t80 = extractelement <4 x float> %p55, i32 2
  %t81 = extractelement <4 x float> %p55, i32 3
  %t82 = extractelement <4 x float> %p59, i32 0
  %t83 = extractelement <4 x float> %p59, i32 1
  %t84 = extractelement <4 x float> %p59, i32 2
  %t85 = extractelement <4 x float> %p59, i32 3
  %t86 = icmp slt i32 0, %p65
  %t87 = xor i1 %t86, true
  br i1 %t87, label %b3, label %b6

b3:                                               ; preds = %b2
  %t88 = insertelement <4 x float> undef, float %t78, i32 0
  %t89 = insertelement <4 x float> %t88, float %t79, i32 1
  %t90 = insertelement <4 x float> %t89, float %t80, i32 2
  %t91 = insertelement <4 x float> %t90, float %t81, i32 3
  %t92 = insertelement <4 x float> undef, float %t82, i32 0
  %t93 = insertelement <4 x float> %t92, float %t83, i32 1
  %t94 = insertelement <4 x float> %t93, float %t84, i32 2
  %t95 = insertelement <4 x float> %t94, float %t85, i32 3
  br label %b22

b6:                                               ; preds = %b2
  %t100 = add i32 %p65, 6
  %t101 = and i32 %t100, 7
  %t102 = call i32 @llvm.smin.i32(i32 %t101, i32 4)
  %t103 = icmp eq i32 1, %t102
  br i1 %t103, label %b9, label %b18

b9:                                               ; preds = %b6
  %t104 = bitcast float %t80 to i32
  %t105 = bitcast float %t81 to i32
  %t106 = insertelement <3 x i32> undef, i32 %t104, i32 0
  %t107 = insertelement <3 x i32> %t106, i32 %t105, i32 1
  %t108 = insertelement <3 x i32> %t107, i32 2, i32 2
  br label %b10

b10:                                              ; preds = %b13, %b9
  %p80 = phi <3 x i32> [ %t108, %b9 ], [ %t125, %b13 ]
  %t109 = extractelement <3 x i32> %p80, i32 0
  %t110 = extractelement <3 x i32> %p80, i32 1
  %t111 = extractelement <3 x i32> %p80, i32 2
  %t112 = icmp uge i32 %t111, 1
  br i1 true, label %b11, label %b13

b11:                                              ; preds = %b10
  %t116 = insertelement <2 x i32> undef, i32 %t109, i32 0
  %t117 = insertelement <2 x i32> %t116, i32 %t110, i32 1
  %t128 = fadd float %p63, -2.375000e+00
  %t129 = fcmp olt float 2.000000e+00, %t128
  br i1 %t129, label %b15, label %b16

b13:                                              ; preds = %b10
  %t118 = mul i32 %t109, 33
  %t119 = mul i32 %t110, 33
  %t120 = add i32 %t118, 1
  %t121 = add i32 %t119, 1
  %t122 = sub i32 %t111, 1
  %t123 = insertelement <3 x i32> undef, i32 %t120, i32 0
  %t124 = insertelement <3 x i32> %t123, i32 %t121, i32 1
  %t125 = insertelement <3 x i32> %t124, i32 %t122, i32 2
  br label %b10

b15:                                              ; preds = %b11
  %t133 = call float @llvm.fabs.f32(float %p63)
  %t134 = fneg float %t133
  %t135 = fmul float %t134, 6.400000e+01
  %t136 = call float @llvm.ceil.f32(float %t135)
  %t137 = fmul float %t136, 1.562500e-02
  %t138 = fmul float %t20, %t137
  %t139 = fadd float %t138, 1.000000e+00
  %t140 = fmul float %t139, 5.000000e-01
  %t141 = fadd float %t69, %t140
  %t142 = call float @llvm.amdgcn.fract.f32(float %t141)
  %t143 = fneg float %t142
  %t144 = fadd float %p63, %t143
  %t145 = bitcast float %t78 to i32
  %t147 = bitcast float %t144 to i32
  %t148 = insertelement <2 x i32> undef, i32 %t147, i32 0
  %t149 = insertelement <2 x i32> %t148, i32 %t145, i32 1
  br label %b17

b16:                                              ; preds = %b11
  %t150 = bitcast float %p63 to i32
  %t151 = bitcast float %t78 to i32
  %t152 = insertelement <2 x i32> undef, i32 %t150, i32 0
  %t153 = insertelement <2 x i32> %t152, i32 %t151, i32 1
  br label %b17

b17:                                              ; preds = %b16, %b15
  %p117 = phi <2 x i32> [ %t149, %b15 ], [ %t153, %b16 ]
  %t154 = extractelement <2 x i32> %p117, i32 0
  %t155 = extractelement <2 x i32> %p117, i32 1
  %t156 = bitcast i32 %t109 to float
  %t157 = bitcast i32 %t110 to float
  %t158 = bitcast i32 %t154 to float
  %t159 = bitcast i32 %t155 to float
  %t160 = insertelement <4 x float> undef, float %t156, i32 0
  %t161 = insertelement <4 x float> %t160, float %t157, i32 1
  %t162 = insertelement <4 x float> %t161, float %t158, i32 2
  %t163 = insertelement <4 x float> %t162, float %t159, i32 3
  br label %b19

b18:                                              ; preds = %b6
  %t164 = insertelement <4 x float> undef, float %t80, i32 0
  %t165 = insertelement <4 x float> %t164, float %t81, i32 1
  %t166 = insertelement <4 x float> %t165, float %p63, i32 2
  %t167 = insertelement <4 x float> %t166, float %t78, i32 3
  br label %b19

b19:                                              ; preds = %b18, %b17
  %p119 = phi <4 x float> [ %t163, %b17 ], [ %t167, %b18 ]
  %t168 = extractelement <4 x float> %p119, i32 0
  %t169 = extractelement <4 x float> %p119, i32 1
  %t170 = extractelement <4 x float> %p119, i32 2
  %t171 = extractelement <4 x float> %p119, i32 3
  %t172 = fadd float %t82, 1.000000e+00
  %t173 = fadd float %t83, 1.000000e+00
  %t174 = fadd float %t84, 1.000000e+00
  %t175 = fadd float %t85, 1.000000e+00
  %t176 = bitcast float %t79 to i32
  %t178 = sub i32 %p65, 1
  %t180 = insertelement <4 x float> undef, float %t171, i32 0
  %t181 = insertelement <4 x float> %t180, float %t79, i32 1
  %t182 = insertelement <4 x float> %t181, float %t168, i32 2
  %t183 = insertelement <4 x float> %t182, float %t169, i32 3
  %t184 = insertelement <4 x float> undef, float %t172, i32 0
  %t185 = insertelement <4 x float> %t184, float %t173, i32 1
  %t186 = insertelement <4 x float> %t185, float %t174, i32 2
  %t187 = insertelement <4 x float> %t186, float %t175, i32 3
  br label %b2

b21:                                              ; preds = %b0
  br label %b22

b22:                                              ; preds = %b21, %b3
  %p138 = phi <4 x float> [ %t91, %b3 ], [ zeroinitializer, %b21 ]
  %p142 = phi <4 x float> [ %t95, %b3 ], [ zeroinitializer, %b21 ]
  %p146 = phi float [ %p63, %b3 ], [ %t43, %b21 ]
  %t212 = extractelement <4 x float> %p138, i32 0
  %t213 = extractelement <4 x float> %p138, i32 1
  %t214 = extractelement <4 x float> %p138, i32 2
  %t215 = extractelement <4 x float> %p138, i32 3
  %t216 = extractelement <4 x float> %p142, i32 0
  %t217 = extractelement <4 x float> %p142, i32 1
  %t218 = extractelement <4 x float> %p142, i32 2
  %t219 = extractelement <4 x float> %p142, i32 3
  call void @llvm.amdgcn.exp.f32(i32 0, i32 15, float %t212, float %t213, float %t214, float %t215, i1 false, i1 false)
  call void @llvm.amdgcn.exp.f32(i32 1, i32 15, float %t216, float %t217, float %t218, float %t219, i1 false, i1 false)
  call void @llvm.amdgcn.exp.f32(i32 2, i32 1, float %p146, float undef, float undef, float undef, i1 true, i1 true)
  ret void
}

; Function Attrs: nounwind readnone speculatable willreturn
declare float @llvm.amdgcn.fract.f32(float) #1

; Function Attrs: nounwind readnone speculatable willreturn
declare float @llvm.amdgcn.interp.p1(float, i32 immarg, i32 immarg, i32) #1

; Function Attrs: nounwind readnone speculatable willreturn
declare float @llvm.amdgcn.interp.p2(float, float, i32 immarg, i32 immarg, i32) #1

; Function Attrs: nounwind readnone speculatable willreturn
declare float @llvm.amdgcn.wqm.f32(float) #1

; Function Attrs: nocallback nofree nosync nounwind readnone speculatable willreturn
declare float @llvm.ceil.f32(float) #2

; Function Attrs: nocallback nofree nosync nounwind readnone speculatable willreturn
declare float @llvm.fabs.f32(float) #2

; Function Attrs: nocallback nofree nosync nounwind readnone speculatable willreturn
declare float @llvm.floor.f32(float) #2

; Function Attrs: nocallback nofree nosync nounwind readnone speculatable willreturn
declare float @llvm.maxnum.f32(float, float) #2

; Function Attrs: nocallback nofree nosync nounwind readnone speculatable willreturn
declare float @llvm.minnum.f32(float, float) #2

; Function Attrs: nocallback nofree nosync nounwind readnone speculatable willreturn
declare float @llvm.trunc.f32(float) #2

; Function Attrs: convergent nounwind readnone willreturn
declare i32 @llvm.amdgcn.ds.swizzle(i32, i32 immarg) #3

; Function Attrs: convergent nounwind readnone willreturn
declare i32 @llvm.amdgcn.readfirstlane(i32) #3

; Function Attrs: nounwind readnone willreturn
declare i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32>, i32, i32 immarg) #4

; Function Attrs: nocallback nofree nosync nounwind readnone speculatable willreturn
declare i32 @llvm.smin.i32(i32, i32) #2

; Function Attrs: nocallback nofree nosync nounwind readnone speculatable willreturn
declare i32 @llvm.umin.i32(i32, i32) #2

; Function Attrs: inaccessiblememonly nounwind willreturn writeonly
declare void @llvm.amdgcn.exp.f32(i32 immarg, i32 immarg, float, float, float, float, i1 immarg, i1 immarg) #5

attributes #0 = { nounwind "denormal-fp-math-f32"="preserve-sign,preserve-sign" "no-jump-tables"="true" "target-cpu"="bonaire" }
attributes #1 = { nounwind readnone speculatable willreturn "target-cpu"="bonaire" }
attributes #2 = { nocallback nofree nosync nounwind readnone speculatable willreturn "target-cpu"="bonaire" }
attributes #3 = { convergent nounwind readnone willreturn "target-cpu"="bonaire" }
attributes #4 = { nounwind readnone willreturn "target-cpu"="bonaire" }
attributes #5 = { inaccessiblememonly nounwind willreturn writeonly "target-cpu"="bonaire" }
attributes #6 = { nomerge }
attributes #7 = { convergent }

!0 = !{}
