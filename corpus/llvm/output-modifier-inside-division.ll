; llc -mtriple=amdgcn-- -mcpu=bonaire -O2
; ModuleID = '<stdin>'
source_filename = "<stdin>"
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn-unknown-unknown"

; Function Attrs: nounwind
define amdgpu_ps void @main(i8 addrspace(4)* inreg %table, i8 addrspace(4)* inreg %push_constants, i32 inreg %primitive_mask, <2 x float> %barycentrics0, <2 x float> %barycentrics1, <2 x float> %barycentrics2, <3 x float> %pull_model, <2 x float> %barycentrics3, <2 x float> %barycentrics4, <2 x float> %barycentrics5, float %line_stipple, float %position0, float %position1, float %position2, float %position3, i32 %front_face) #0 {
b0:
  %t0 = fptoui float %position1 to i32
  %t1 = freeze i32 %t0
  %t2 = mul i32 %t1, 16
  %t3 = fptoui float %position0 to i32
  %t4 = freeze i32 %t3
  %t5 = add i32 %t2, %t4
  %t7 = bitcast i8 addrspace(4)* %table to <4 x i32> addrspace(4)*
  %t8 = load <4 x i32>, <4 x i32> addrspace(4)* %t7, align 16, !invariant.load !0
  %t9 = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %t8, i32 32, i32 0) #8
  %t10 = uitofp i32 %t9 to float
  %t11 = bitcast float %t10 to i32
  %t12 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t11, i32 32768)
  %t13 = bitcast i32 %t12 to float
  %t14 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t11, i32 32853)
  %t15 = bitcast i32 %t14 to float
  %t16 = fsub float %t15, %t13
  %t17 = call float @llvm.amdgcn.wqm.f32(float %t16)
  %t18 = getelementptr i8, i8 addrspace(4)* %table, i32 16
  %t19 = bitcast i8 addrspace(4)* %t18 to <4 x i32> addrspace(4)*
  %t20 = load <4 x i32>, <4 x i32> addrspace(4)* %t19, align 16, !invariant.load !0
  %t21 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %t20, i32 0, i32 0) #8
  %t22 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %t20, i32 4, i32 0) #8
  %t23 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %t20, i32 8, i32 0) #8
  %t24 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %t20, i32 12, i32 0) #8
  %t25 = shl i32 %t5, 3
  %t26 = getelementptr i8, i8 addrspace(4)* %table, i32 32
  %t27 = bitcast i8 addrspace(4)* %t26 to <4 x i32> addrspace(4)*
  %t28 = load <4 x i32>, <4 x i32> addrspace(4)* %t27, align 16, !invariant.load !0
  %t29 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t28, i32 %t25, i32 0, i32 0)
  %t30 = add i32 %t25, 4
  %t31 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t28, i32 %t30, i32 0, i32 0)
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 %t29, <4 x i32> %t28, i32 %t25, i32 0, i32 0)
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 %t31, <4 x i32> %t28, i32 %t30, i32 0, i32 0)
  %t39 = extractelement <2 x float> %barycentrics1, i32 0
  %t40 = extractelement <2 x float> %barycentrics1, i32 1
  %t41 = call float @llvm.amdgcn.interp.p1(float %t39, i32 0, i32 1, i32 %primitive_mask)
  %t42 = call float @llvm.amdgcn.interp.p2(float %t41, float %t40, i32 0, i32 1, i32 %primitive_mask)
  %t43 = fcmp une float %t42, 0.000000e+00
  br i1 %t43, label %b1, label %b3

b1:                                               ; preds = %b0
  br label %b3

b3:                                               ; preds = %b0, %b1
  %p40 = phi float [ 1.000000e+00, %b1 ], [ 0.000000e+00, %b0 ]
  %p41 = phi float [ 1.000000e+00, %b1 ], [ 0.000000e+00, %b0 ]
  %p42 = phi float [ 1.000000e+00, %b1 ], [ 0.000000e+00, %b0 ]
  %p43 = phi float [ 1.000000e+00, %b1 ], [ 0.000000e+00, %b0 ]
  %t51 = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %t8, i32 3024, i32 0) #8
  %t52 = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %t8, i32 3028, i32 0) #8
  %t53 = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %t8, i32 3032, i32 0) #8
  %t54 = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %t8, i32 3036, i32 0) #8
  %t55 = and i32 %t51, 15
  %t56 = and i32 %t52, 15
  %t57 = and i32 %t53, 15
  %t58 = and i32 %t54, 15
  %t59 = uitofp i32 %t55 to float
  %t60 = uitofp i32 %t56 to float
  %t61 = uitofp i32 %t57 to float
  %t62 = uitofp i32 %t58 to float
  %t63 = fmul nsz float %t59, 5.000000e-01
  %t64 = fmul nsz float %t60, 5.000000e-01
  %t65 = fmul nsz float %t61, 5.000000e-01
  %t66 = fmul nsz float %t62, 5.000000e-01
  %t67 = fptosi float %t21 to i32
  %t68 = freeze i32 %t67
  %t69 = shl i32 %t68, 4
  %t73 = add i32 %t69, 112
  %t74 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %t20, i32 %t73, i32 0) #8
  %t75 = call float @llvm.amdgcn.rcp.f32(float %position3)
  %t76 = fdiv float %t21, %position0
  %t77 = fdiv float %t22, %position1
  %t78 = fdiv float %t23, %position2
  %t79 = fdiv float %t24, %t75
  %t83 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %t20, i32 4280, i32 0) #8
  %t84 = fmul nsz float %t83, 8.000000e+00
  %t85 = fptosi float %t84 to i32
  %t86 = freeze i32 %t85
  %t87 = sitofp i32 %t86 to float
  %t91 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %t8, i32 0, i32 0) #8
  %t92 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %t8, i32 4, i32 0) #8
  %t93 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %t8, i32 8, i32 0) #8
  %t94 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %t8, i32 12, i32 0) #8
  %t95 = call float @llvm.fma.f32(float %t91, float %t63, float 0.000000e+00)
  %t96 = call float @llvm.fma.f32(float %t92, float %t64, float 0.000000e+00)
  %t97 = call float @llvm.fma.f32(float %t93, float %t65, float 0.000000e+00)
  %t98 = call float @llvm.fma.f32(float %t94, float %t66, float 0.000000e+00)
  %t99 = fadd nsz float %t87, %t95
  %t100 = fadd nsz float %t87, %t96
  %t101 = fadd nsz float %t87, %t97
  %t102 = fadd nsz float %t87, %t98
  %t103 = fadd nsz float %p40, %t76
  %t104 = fadd nsz float %p41, %t77
  %t105 = fadd nsz float %p42, %t78
  %t106 = fadd nsz float %p43, %t79
  call void @llvm.amdgcn.exp.f32(i32 0, i32 15, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, i1 false, i1 false)
  call void @llvm.amdgcn.exp.f32(i32 1, i32 15, float %t103, float %t104, float %t105, float %t106, i1 false, i1 false)
  call void @llvm.amdgcn.exp.f32(i32 3, i32 1, float 0.000000e+00, float undef, float undef, float undef, i1 false, i1 false)
  call void @llvm.amdgcn.exp.f32(i32 4, i32 15, float %t99, float %t100, float %t101, float %t102, i1 false, i1 false)
  call void @llvm.amdgcn.exp.f32(i32 5, i32 3, float %t17, float %t74, float undef, float undef, i1 true, i1 true)
  ret void
}

; Function Attrs: nounwind readnone speculatable willreturn
declare float @llvm.amdgcn.interp.p1(float, i32 immarg, i32 immarg, i32) #1

; Function Attrs: nounwind readnone speculatable willreturn
declare float @llvm.amdgcn.interp.p2(float, float, i32 immarg, i32 immarg, i32) #1

; Function Attrs: nounwind readnone speculatable willreturn
declare float @llvm.amdgcn.rcp.f32(float) #1

; Function Attrs: nounwind readnone willreturn
declare float @llvm.amdgcn.s.buffer.load.f32(<4 x i32>, i32, i32 immarg) #2

; Function Attrs: nounwind readnone speculatable willreturn
declare float @llvm.amdgcn.wqm.f32(float) #1

; Function Attrs: nocallback nofree nosync nounwind readnone speculatable willreturn
declare float @llvm.fma.f32(float, float, float) #3

; Function Attrs: convergent nounwind readnone willreturn
declare i32 @llvm.amdgcn.ds.swizzle(i32, i32 immarg) #4

; Function Attrs: nounwind readonly willreturn
declare i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32>, i32, i32, i32 immarg) #5

; Function Attrs: nounwind readnone willreturn
declare i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32>, i32, i32 immarg) #2

; Function Attrs: inaccessiblememonly nounwind willreturn writeonly
declare void @llvm.amdgcn.exp.f32(i32 immarg, i32 immarg, float, float, float, float, i1 immarg, i1 immarg) #6

; Function Attrs: nounwind willreturn writeonly
declare void @llvm.amdgcn.raw.buffer.store.i32(i32, <4 x i32>, i32, i32, i32 immarg) #7

attributes #0 = { nounwind "denormal-fp-math-f32"="preserve-sign,preserve-sign" "no-jump-tables"="true" "target-cpu"="bonaire" }
attributes #1 = { nounwind readnone speculatable willreturn "target-cpu"="bonaire" }
attributes #2 = { nounwind readnone willreturn "target-cpu"="bonaire" }
attributes #3 = { nocallback nofree nosync nounwind readnone speculatable willreturn "target-cpu"="bonaire" }
attributes #4 = { convergent nounwind readnone willreturn "target-cpu"="bonaire" }
attributes #5 = { nounwind readonly willreturn "target-cpu"="bonaire" }
attributes #6 = { inaccessiblememonly nounwind willreturn writeonly "target-cpu"="bonaire" }
attributes #7 = { nounwind willreturn writeonly "target-cpu"="bonaire" }
attributes #8 = { nomerge }

!0 = !{}
