; llc -mtriple=amdgcn-- -mcpu=tonga -O2
; ModuleID = '<stdin>'
source_filename = "<stdin>"
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn-unknown-unknown"

; Function Attrs: nounwind
define amdgpu_ps void @main(ptr addrspace(4) inreg nocapture readonly %table, ptr addrspace(4) inreg nocapture readnone %push_constants, i32 inreg %primitive_mask, <2 x float> %barycentrics0, <2 x float> %barycentrics1, <2 x float> %barycentrics2, <3 x float> %pull_model, <2 x float> %barycentrics3, <2 x float> %barycentrics4, <2 x float> %barycentrics5, float %line_stipple, float %position0, float %position1, float %position2, float %position3, i32 %front_face) local_unnamed_addr #0 {
b0:
  %t0 = extractelement <2 x float> %barycentrics5, i64 0
  %t1 = extractelement <2 x float> %barycentrics5, i64 1
  %t2 = tail call float @llvm.amdgcn.interp.p1(float %t0, i32 0, i32 0, i32 %primitive_mask)
  %t3 = tail call float @llvm.amdgcn.interp.p2(float %t2, float %t1, i32 0, i32 0, i32 %primitive_mask)
  %t4 = fcmp olt float %t3, -5.000000e-01
  br i1 %t4, label %b1, label %b3

b1:                                               ; preds = %b0
  tail call void @llvm.amdgcn.wqm.demote(i1 false)
  br label %b3

b3:                                               ; preds = %b0, %b1
  %t11 = fcmp olt float %t3, 0.000000e+00
  br i1 %t11, label %b4, label %b6

b4:                                               ; preds = %b3
  %t12 = getelementptr i8, ptr addrspace(4) %table, i64 32
  %t14 = load <4 x i32>, ptr addrspace(4) %t12, align 16, !invariant.load !0
  %t15 = tail call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t14, i32 12, i32 0, i32 0)
  %0 = icmp ne i32 %t15, 0
  %t16 = zext i1 %0 to i32
  %t17 = tail call i32 @llvm.amdgcn.readfirstlane.i32(i32 %t16)
  %t18 = shl i32 %t17, 4
  %1 = sext i32 %t18 to i64
  %t20 = getelementptr i8, ptr addrspace(4) %table, i64 %1
  %t22 = load <4 x i32>, ptr addrspace(4) %t20, align 16, !invariant.load !0
  tail call void @llvm.amdgcn.raw.buffer.store.f32(float 0.000000e+00, <4 x i32> %t22, i32 0, i32 0, i32 0)
  br label %b6

b6:                                               ; preds = %b3, %b4
  %t8 = extractelement <2 x float> %barycentrics1, i64 1
  %t7 = extractelement <2 x float> %barycentrics1, i64 0
  %t23 = tail call float @llvm.amdgcn.interp.p1(float %t7, i32 0, i32 2, i32 %primitive_mask)
  %t24 = tail call float @llvm.amdgcn.interp.p2(float %t23, float %t8, i32 0, i32 2, i32 %primitive_mask)
  %t25 = bitcast float %t24 to i32
  %t26 = tail call i32 @llvm.amdgcn.ds.swizzle(i32 %t25, i32 32768)
  %t27 = bitcast i32 %t26 to float
  %t28 = tail call i32 @llvm.amdgcn.ds.swizzle(i32 %t25, i32 32853)
  %t29 = bitcast i32 %t28 to float
  %t30 = fsub float %t29, %t27
  %t31 = tail call float @llvm.amdgcn.wqm.f32(float %t30)
  tail call void asm sideeffect "", "v"(float %t31) #7
  tail call void @llvm.amdgcn.exp.f32(i32 1, i32 4, float undef, float undef, float %t31, float undef, i1 true, i1 true)
  ret void
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.amdgcn.interp.p1(float, i32 immarg, i32 immarg, i32) #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.amdgcn.interp.p2(float, float, i32 immarg, i32 immarg, i32) #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.amdgcn.wqm.f32(float) #1

; Function Attrs: convergent mustprogress nocallback nofree nounwind willreturn memory(none)
declare i32 @llvm.amdgcn.ds.swizzle(i32, i32 immarg) #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(read)
declare i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32>, i32, i32, i32 immarg) #3

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write)
declare void @llvm.amdgcn.exp.f32(i32 immarg, i32 immarg, float, float, float, float, i1 immarg, i1 immarg) #4

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(write)
declare void @llvm.amdgcn.raw.buffer.store.f32(float, <4 x i32>, i32, i32, i32 immarg) #5

; Function Attrs: nocallback nofree nounwind memory(inaccessiblemem: write)
declare void @llvm.amdgcn.wqm.demote(i1) #6

; Function Attrs: convergent mustprogress nocallback nofree nounwind willreturn memory(none)
declare i32 @llvm.amdgcn.readfirstlane.i32(i32) #2

attributes #0 = { nounwind "amdgpu-no-agpr" "denormal-fp-math-f32"="preserve-sign,preserve-sign" "no-jump-tables"="true" "target-cpu"="tonga" "uniform-work-group-size"="false" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) "target-cpu"="tonga" }
attributes #2 = { convergent mustprogress nocallback nofree nounwind willreturn memory(none) "target-cpu"="tonga" }
attributes #3 = { mustprogress nocallback nofree nosync nounwind willreturn memory(read) "target-cpu"="tonga" }
attributes #4 = { mustprogress nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write) "target-cpu"="tonga" }
attributes #5 = { mustprogress nocallback nofree nosync nounwind willreturn memory(write) "target-cpu"="tonga" }
attributes #6 = { nocallback nofree nounwind memory(inaccessiblemem: write) "target-cpu"="tonga" }
attributes #7 = { nounwind }

!0 = !{}
