; llc -mtriple=amdgcn-- -mcpu=tahiti -O2
; ModuleID = '<stdin>'
source_filename = "<stdin>"
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn-unknown-unknown"

; Function Attrs: mustprogress nofree norecurse nounwind willreturn
define amdgpu_ps void @main(ptr addrspace(4) inreg readonly captures(none) %table, ptr addrspace(4) inreg readnone captures(none) %push_constants, i32 inreg %primitive_mask, <2 x float> %barycentrics0, <2 x float> %barycentrics1, <2 x float> %barycentrics2, <3 x float> %pull_model, <2 x float> %barycentrics3, <2 x float> %barycentrics4, <2 x float> %barycentrics5, float %line_stipple, float %position0, float %position1, float %position2, float %position3, i32 %front_face) local_unnamed_addr #0 {
b0:
  %t0 = fptoui float %position1 to i32
  %t1 = freeze i32 %t0
  %t3 = fptoui float %position0 to i32
  %t4 = freeze i32 %t3
  %t6 = extractelement <2 x float> %barycentrics4, i64 0
  %t7 = extractelement <2 x float> %barycentrics4, i64 1
  %t8 = tail call float @llvm.amdgcn.interp.p1(float %t6, i32 0, i32 0, i32 %primitive_mask)
  %t9 = tail call float @llvm.amdgcn.interp.p2(float %t8, float %t7, i32 0, i32 0, i32 %primitive_mask)
  %t12 = tail call float @llvm.amdgcn.interp.p1(float %t6, i32 2, i32 0, i32 %primitive_mask)
  %t13 = tail call float @llvm.amdgcn.interp.p2(float %t12, float %t7, i32 2, i32 0, i32 %primitive_mask)
  %t14 = tail call float @llvm.fabs.f32(float %t9)
  %t15 = tail call float @llvm.fabs.f32(float %t13)
  %t16 = fmul contract float %t14, 1.250000e-01
  %t17 = fmul contract float %t15, 1.250000e-01
  %t20 = load <8 x i32>, ptr addrspace(4) %table, align 16, !invariant.load !0
  %t21 = getelementptr i8, ptr addrspace(4) %table, i64 32
  %t23 = load <4 x i32>, ptr addrspace(4) %t21, align 16, !invariant.load !0
  %t24 = tail call <4 x float> @llvm.amdgcn.image.gather4.lz.2d.v4f32.f32.v8i32.v4i32(i32 8, float %t16, float %t17, <8 x i32> %t20, <4 x i32> %t23, i1 false, i32 0, i32 0)
  %t25 = extractelement <4 x float> %t24, i64 0
  %t35 = tail call float @llvm.amdgcn.interp.p1(float %t6, i32 1, i32 0, i32 %primitive_mask)
  %t36 = tail call float @llvm.amdgcn.interp.p2(float %t35, float %t7, i32 1, i32 0, i32 %primitive_mask)
  %t38 = tail call float @llvm.fabs.f32(float %t36)
  %t45 = tail call float @llvm.amdgcn.image.sample.2d.f32.f32.v8i32.v4i32(i32 1, float %t14, float %t38, <8 x i32> %t20, <4 x i32> %t23, i1 false, i32 0, i32 0)
  %t50 = fcmp une float %t45, 0.000000e+00
  %t57 = getelementptr i8, ptr addrspace(4) %table, i64 48
  br i1 %t50, label %b1, label %b0.b3_crit_edge

b0.b3_crit_edge:                                  ; preds = %b0
  %t63.pre = load <4 x i32>, ptr addrspace(4) %t57, align 16, !invariant.load !0
  br label %b3

b1:                                               ; preds = %b0
  %t55 = tail call float @llvm.amdgcn.interp.mov(i32 2, i32 0, i32 3, i32 %primitive_mask)
  %t56 = bitcast float %t55 to i32
  %t59 = load <4 x i32>, ptr addrspace(4) %t57, align 16, !invariant.load !0
  %t60 = tail call i32 @llvm.amdgcn.raw.buffer.atomic.and.i32(i32 %t56, <4 x i32> %t59, i32 32, i32 0, i32 0)
  br label %b3

b3:                                               ; preds = %b0.b3_crit_edge, %b1
  %t63 = phi <4 x i32> [ %t63.pre, %b0.b3_crit_edge ], [ %t59, %b1 ]
  %t64 = tail call i32 @llvm.amdgcn.raw.buffer.atomic.and.i32(i32 0, <4 x i32> %t63, i32 36, i32 0, i32 0)
  %t65 = fcmp ult float %t25, 3.750000e-01
  br i1 %t65, label %b5, label %b4

b4:                                               ; preds = %b3
  %t78 = tail call <4 x float> @llvm.amdgcn.image.sample.2d.v4f32.f32.v8i32.v4i32(i32 15, float %t38, float %t15, <8 x i32> %t20, <4 x i32> %t23, i1 false, i32 0, i32 0)
  %t79 = extractelement <4 x float> %t78, i64 0
  %t80 = extractelement <4 x float> %t78, i64 1
  %t81 = extractelement <4 x float> %t78, i64 2
  %t82 = extractelement <4 x float> %t78, i64 3
  %t83 = fadd contract float %t79, 0.000000e+00
  %t84 = fadd contract float %t80, 0.000000e+00
  %t85 = fadd contract float %t81, 0.000000e+00
  %t86 = fadd contract float %t82, 0.000000e+00
  br label %b6

b5:                                               ; preds = %b3
  %0 = shl i32 %t1, 8
  %1 = shl i32 %t4, 4
  %t87 = add i32 %1, 56
  %t91 = add i32 %t87, %0
  %t92 = tail call i32 @llvm.amdgcn.raw.buffer.atomic.xor.i32(i32 0, <4 x i32> %t63, i32 %t91, i32 0, i32 0)
  br label %b6

b6:                                               ; preds = %b5, %b4
  %p58 = phi float [ %t83, %b4 ], [ 0.000000e+00, %b5 ]
  %p59 = phi float [ %t84, %b4 ], [ 0.000000e+00, %b5 ]
  %p60 = phi float [ %t85, %b4 ], [ 0.000000e+00, %b5 ]
  %p61 = phi float [ %t86, %b4 ], [ 0.000000e+00, %b5 ]
  tail call void @llvm.amdgcn.exp.f32(i32 1, i32 15, float %p58, float %p59, float %p60, float %p61, i1 true, i1 true)
  ret void
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.amdgcn.interp.mov(i32 immarg, i32 immarg, i32 immarg, i32) #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.amdgcn.interp.p1(float, i32 immarg, i32 immarg, i32) #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.amdgcn.interp.p2(float, float, i32 immarg, i32 immarg, i32) #1

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.fabs.f32(float) #2

; Function Attrs: mustprogress nocallback nofree nounwind willreturn
declare i32 @llvm.amdgcn.raw.buffer.atomic.and.i32(i32, <4 x i32>, i32, i32, i32 immarg) #3

; Function Attrs: mustprogress nocallback nofree nounwind willreturn
declare i32 @llvm.amdgcn.raw.buffer.atomic.xor.i32(i32, <4 x i32>, i32, i32, i32 immarg) #3

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write)
declare void @llvm.amdgcn.exp.f32(i32 immarg, i32 immarg, float, float, float, float, i1 immarg, i1 immarg) #4

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(read)
declare <4 x float> @llvm.amdgcn.image.gather4.lz.2d.v4f32.f32.v8i32.v4i32(i32 immarg, float, float, <8 x i32>, <4 x i32>, i1 immarg, i32 immarg, i32 immarg) #5

; Function Attrs: convergent mustprogress nocallback nofree nosync nounwind willreturn memory(read)
declare <4 x float> @llvm.amdgcn.image.sample.2d.v4f32.f32.v8i32.v4i32(i32 immarg, float, float, <8 x i32>, <4 x i32>, i1 immarg, i32 immarg, i32 immarg) #6

; Function Attrs: convergent nocallback nofree nosync nounwind willreturn memory(read)
declare float @llvm.amdgcn.image.sample.2d.f32.f32.v8i32.v4i32(i32 immarg, float, float, <8 x i32>, <4 x i32>, i1 immarg, i32 immarg, i32 immarg) #7

attributes #0 = { mustprogress nofree norecurse nounwind willreturn "no-jump-tables"="true" "target-cpu"="tahiti" "uniform-work-group-size"="false" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) "target-cpu"="tahiti" }
attributes #2 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) "target-cpu"="tahiti" }
attributes #3 = { mustprogress nocallback nofree nounwind willreturn "target-cpu"="tahiti" }
attributes #4 = { mustprogress nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write) "target-cpu"="tahiti" }
attributes #5 = { mustprogress nocallback nofree nosync nounwind willreturn memory(read) "target-cpu"="tahiti" }
attributes #6 = { convergent mustprogress nocallback nofree nosync nounwind willreturn memory(read) "target-cpu"="tahiti" }
attributes #7 = { convergent nocallback nofree nosync nounwind willreturn memory(read) }

!0 = !{}
