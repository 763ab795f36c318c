; llc -mtriple=amdgcn-- -mcpu=gfx900 -O2
; ModuleID = '<stdin>'
source_filename = "<stdin>"
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn-unknown-unknown"

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(inaccessiblemem: write)
define amdgpu_ps void @main(ptr addrspace(4) inreg readonly captures(none) %table, ptr addrspace(4) inreg readnone captures(none) %push_constants, i32 inreg %primitive_mask, <2 x float> %barycentrics0, <2 x float> %barycentrics1, <2 x float> %barycentrics2, <3 x float> %pull_model, <2 x float> %barycentrics3, <2 x float> %barycentrics4, <2 x float> %barycentrics5, float %line_stipple, float %position0, float %position1, float %position2, float %position3, i32 %front_face) local_unnamed_addr #0 {
b0:
  %t2 = load <4 x i32>, ptr addrspace(4) %table, align 16, !invariant.load !0
  %t3 = tail call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %t2, i32 1200, i32 0) #4
  %t7 = tail call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %t2, i32 1152, i32 0) #4
  %t8 = fmul float %t3, %t7
  %t9 = getelementptr i8, ptr addrspace(4) %table, i64 16
  %t11 = load <4 x i32>, ptr addrspace(4) %t9, align 16, !invariant.load !0
  %t12 = tail call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %t11, i32 132, i32 0) #4
  %t13 = fadd float %t8, %t12
  %t14 = fadd float %t13, 0.000000e+00
  %t15 = getelementptr i8, ptr addrspace(4) %table, i64 32
  %t17 = load <4 x i32>, ptr addrspace(4) %t15, align 16, !invariant.load !0
  %t18 = tail call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %t17, i32 12, i32 0) #4
  %t19 = and i32 %t18, 63
  %t20 = uitofp nneg i32 %t19 to float
  %t21 = fmul float %t20, 2.500000e-01
  %t25 = tail call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %t17, i32 8, i32 0) #4
  %t26 = and i32 %t25, 63
  %t27 = uitofp nneg i32 %t26 to float
  %t28 = tail call float @llvm.fmuladd.f32(float %t21, float 1.375000e+00, float %t27)
  %t29 = fmul float %t28, 2.500000e-01
  %t30 = fcmp olt float %t29, 2.500000e-01
  br i1 %t30, label %b4, label %b2

b2:                                               ; preds = %b0
  %t35 = tail call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %t17, i32 4, i32 0) #4
  %t36 = and i32 %t35, 1
  %t37.not = icmp eq i32 %t36, 0
  br i1 %t37.not, label %b5, label %b4

b4:                                               ; preds = %b0, %b2
  %t41 = tail call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %t2, i32 380, i32 0) #4
  %t42 = shl i32 %t41, 2
  %t44 = and i32 %t42, 28
  %t49 = add nuw nsw i32 %t44, 852
  %t50 = tail call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %t11, i32 %t49, i32 0) #4
  %t54 = tail call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %t11, i32 4, i32 0) #4
  %t58 = tail call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %t11, i32 40, i32 0) #4
  %t59 = fmul float %t58, 8.000000e+00
  %t60 = fptosi float %t59 to i32
  %t61 = freeze i32 %t60
  %t62 = shl i32 %t61, 2
  %t64 = and i32 %t62, 28
  %t69 = add nuw nsw i32 %t64, 912
  %t70 = tail call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %t11, i32 %t69, i32 0) #4
  %t71 = tail call float @llvm.fmuladd.f32(float %t50, float %t54, float %t70)
  %t75 = insertelement <4 x float> <float poison, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00>, float %t71, i64 0
  %t77 = insertelement <2 x float> <float poison, float 0.000000e+00>, float %t14, i64 0
  br label %b6

b5:                                               ; preds = %b2
  %t82 = fadd float %t14, 1.000000e+00
  %t88 = insertelement <4 x float> <float poison, float 0x36A0000000000000, float 1.000000e+00, float 1.000000e+00>, float %t29, i64 0
  %t90 = insertelement <2 x float> <float poison, float 1.000000e+00>, float %t82, i64 0
  br label %b6

b6:                                               ; preds = %b5, %b4
  %p70 = phi <4 x float> [ %t75, %b4 ], [ %t88, %b5 ]
  %p74 = phi <2 x float> [ %t77, %b4 ], [ %t90, %b5 ]
  %t91 = extractelement <4 x float> %p70, i64 0
  %t101 = fmul float %t91, 8.000000e+00
  %t102 = fptosi float %t101 to i32
  %t103 = freeze i32 %t102
  %t104 = add i32 %t103, %t25
  %t105 = urem i32 %t104, 5
  %t106.not = icmp eq i32 %t105, 3
  br i1 %t106.not, label %b17, label %b7

b7:                                               ; preds = %b6
  %t108 = and i32 %t104, 1
  %t109.not.not = icmp eq i32 %t108, 0
  br i1 %t109.not.not, label %b8, label %b15

b8:                                               ; preds = %b7
  %t113 = tail call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %t17, i32 0, i32 0) #4
  %t114 = and i32 %t113, 2
  %t115.not = icmp eq i32 %t114, 0
  br i1 %t115.not, label %b15, label %b11

b11:                                              ; preds = %b8
  %t119 = tail call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %t2, i32 396, i32 0) #4
  %t120 = and i32 %t119, 1
  %t121 = icmp eq i32 %t120, 0
  br i1 %t121, label %b12, label %b13

b12:                                              ; preds = %b11
  %t131 = tail call <4 x i32> @llvm.amdgcn.s.buffer.load.v4i32(<4 x i32> %t2, i32 384, i32 0) #4
  %t133 = extractelement <4 x i32> %t131, i64 1
  %bc = bitcast <4 x float> %p70 to <4 x i32>
  %t137 = extractelement <4 x i32> %bc, i64 1
  %t138 = mul i32 %t137, 33
  %t142 = add i32 %t133, %t138
  %0 = insertelement <4 x i32> %t131, i32 %t142, i64 1
  %t152.uncasted = shufflevector <4 x i32> %0, <4 x i32> %t131, <4 x i32> <i32 0, i32 1, i32 6, i32 7>
  %t152 = bitcast <4 x i32> %t152.uncasted to <4 x float>
  br label %b18

b13:                                              ; preds = %b11
  %t156 = shufflevector <4 x float> <float 0.000000e+00, float poison, float 0.000000e+00, float 0.000000e+00>, <4 x float> %p70, <4 x i32> <i32 0, i32 5, i32 2, i32 3>
  br label %b18

b15:                                              ; preds = %b7, %b8
  %t168 = shufflevector <4 x float> <float 0.000000e+00, float poison, float 0.000000e+00, float 0.000000e+00>, <4 x float> %p70, <4 x i32> <i32 0, i32 5, i32 2, i32 3>
  br label %b18

b17:                                              ; preds = %b6
  %t180 = shufflevector <4 x float> <float 0.000000e+00, float poison, float 0.000000e+00, float 0.000000e+00>, <4 x float> %p70, <4 x i32> <i32 0, i32 5, i32 2, i32 3>
  br label %b18

b18:                                              ; preds = %b15, %b13, %b12, %b17
  %p124 = phi <4 x float> [ %t180, %b17 ], [ %t168, %b15 ], [ %t152, %b12 ], [ %t156, %b13 ]
  %t96 = extractelement <2 x float> %p74, i64 1
  %t95 = extractelement <2 x float> %p74, i64 0
  %t94 = extractelement <4 x float> %p70, i64 3
  %t93 = extractelement <4 x float> %p70, i64 2
  %t181 = extractelement <4 x float> %p124, i64 0
  %t182 = extractelement <4 x float> %p124, i64 1
  %t183 = extractelement <4 x float> %p124, i64 2
  %t184 = extractelement <4 x float> %p124, i64 3
  tail call void @llvm.amdgcn.exp.f32(i32 0, i32 15, float %t93, float %t94, float %t95, float %t96, i1 false, i1 false)
  tail call void @llvm.amdgcn.exp.f32(i32 1, i32 15, float %t181, float %t182, float %t183, float %t184, i1 true, i1 true)
  ret void
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare <4 x i32> @llvm.amdgcn.s.buffer.load.v4i32(<4 x i32>, i32, i32 immarg) #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare float @llvm.amdgcn.s.buffer.load.f32(<4 x i32>, i32, i32 immarg) #1

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.fmuladd.f32(float, float, float) #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32>, i32, i32 immarg) #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write)
declare void @llvm.amdgcn.exp.f32(i32 immarg, i32 immarg, float, float, float, float, i1 immarg, i1 immarg) #3

attributes #0 = { mustprogress nofree norecurse nosync nounwind willreturn memory(inaccessiblemem: write) "no-jump-tables"="true" "target-cpu"="gfx900" "uniform-work-group-size"="false" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind willreturn memory(none) "target-cpu"="gfx900" }
attributes #2 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) "target-cpu"="gfx900" }
attributes #3 = { mustprogress nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write) "target-cpu"="gfx900" }
attributes #4 = { nomerge }

!0 = !{}
