; llc -mtriple=amdgcn-- -mcpu=tahiti -O3
; ModuleID = '<stdin>'
source_filename = "<stdin>"
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn-unknown-unknown"

; Function Attrs: nounwind
define amdgpu_ps void @main(ptr addrspace(4) inreg nocapture readnone %table, ptr addrspace(4) inreg nocapture readnone %push_constants, i32 inreg %primitive_mask, <2 x float> %barycentrics0, <2 x float> %barycentrics1, <2 x float> %barycentrics2, <3 x float> %pull_model, <2 x float> %barycentrics3, <2 x float> %barycentrics4, <2 x float> %barycentrics5, float %line_stipple, float %position0, float %position1, float %position2, float %position3, i32 %front_face) local_unnamed_addr #0 {
b0:
  %t0 = tail call float @llvm.amdgcn.interp.mov(i32 2, i32 0, i32 3, i32 %primitive_mask)
  %t2.not = tail call i1 @llvm.is.fpclass.f32(float %t0, i32 64)
  br i1 %t2.not, label %b2, label %b1

b1:                                               ; preds = %b0
  %t3 = bitcast float %position2 to i32
  %t4 = tail call i32 @llvm.amdgcn.ds.swizzle(i32 %t3, i32 32768)
  %t5 = bitcast i32 %t4 to float
  %t6 = tail call i32 @llvm.amdgcn.ds.swizzle(i32 %t3, i32 32853)
  %t7 = bitcast i32 %t6 to float
  %t8 = fsub float %t7, %t5
  %t9 = tail call float @llvm.amdgcn.wqm.f32(float %t8)
  %t10 = fmul nsz contract float %t9, 8.000000e+00
  %t11 = fptosi float %t10 to i32
  %t12 = freeze i32 %t11
  %t13 = tail call i32 asm sideeffect "; 13", "=v,0"(i32 %t12) #6
  %t14 = tail call i32 @llvm.amdgcn.softwqm.i32(i32 %t13)
  %t15 = tail call i32 @llvm.amdgcn.set.inactive.i32(i32 %t14, i32 0)
  %t16 = tail call i32 @llvm.amdgcn.ds.swizzle(i32 %t15, i32 32945)
  %t17 = or i32 %t16, %t15
  %t18 = tail call i32 @llvm.amdgcn.ds.swizzle(i32 %t17, i32 32846)
  %t19 = or i32 %t17, %t18
  %t20 = tail call i32 @llvm.amdgcn.ds.swizzle(i32 %t19, i32 4127)
  %t21 = or i32 %t19, %t20
  %t22 = tail call i32 @llvm.amdgcn.ds.swizzle(i32 %t21, i32 8223)
  %t23 = or i32 %t21, %t22
  %t24 = tail call i32 @llvm.amdgcn.ds.swizzle(i32 %t23, i32 16415)
  %t25 = or i32 %t23, %t24
  %t26 = tail call i32 @llvm.amdgcn.readlane.i32(i32 %t25, i32 0)
  %t27 = tail call i32 @llvm.amdgcn.readlane.i32(i32 %t25, i32 32)
  %t28 = or i32 %t27, %t26
  %t29 = tail call i32 @llvm.amdgcn.strict.wwm.i32(i32 %t28)
  %t30 = bitcast i32 %t29 to float
  br label %b3

b2:                                               ; preds = %b0
  %t31 = fmul nsz contract float %position2, 0.000000e+00
  %t32 = fmul nsz contract float %position0, 0.000000e+00
  %t33 = fadd nsz contract float %t32, %t31
  %t34 = fmul nsz contract float %position1, 0.000000e+00
  %t35 = fadd nsz contract float %t34, %t33
  br label %b3

b3:                                               ; preds = %b2, %b1
  %p14 = phi float [ %t30, %b1 ], [ 0.000000e+00, %b2 ]
  %p15 = phi float [ 0.000000e+00, %b1 ], [ %t35, %b2 ]
  tail call void @llvm.amdgcn.exp.f32(i32 0, i32 4, float undef, float undef, float %p14, float undef, i1 false, i1 false)
  tail call void @llvm.amdgcn.exp.f32(i32 1, i32 2, float undef, float %p15, float undef, float undef, i1 true, i1 true)
  ret void
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.amdgcn.interp.mov(i32 immarg, i32 immarg, i32 immarg, i32) #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.amdgcn.wqm.f32(float) #1

; Function Attrs: convergent mustprogress nocallback nofree nounwind willreturn memory(none)
declare i32 @llvm.amdgcn.ds.swizzle(i32, i32 immarg) #2

; Function Attrs: convergent mustprogress nocallback nofree nounwind willreturn memory(none)
declare i32 @llvm.amdgcn.set.inactive.i32(i32, i32) #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.amdgcn.softwqm.i32(i32) #1

; Function Attrs: convergent mustprogress nocallback nofree nounwind speculatable willreturn memory(none)
declare i32 @llvm.amdgcn.strict.wwm.i32(i32) #3

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write)
declare void @llvm.amdgcn.exp.f32(i32 immarg, i32 immarg, float, float, float, float, i1 immarg, i1 immarg) #4

; Function Attrs: convergent mustprogress nocallback nofree nounwind willreturn memory(none)
declare i32 @llvm.amdgcn.readlane.i32(i32, i32) #2

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i1 @llvm.is.fpclass.f32(float, i32 immarg) #5

attributes #0 = { nounwind "amdgpu-no-agpr" "no-jump-tables"="true" "target-cpu"="tahiti" "uniform-work-group-size"="false" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) "target-cpu"="tahiti" }
attributes #2 = { convergent mustprogress nocallback nofree nounwind willreturn memory(none) "target-cpu"="tahiti" }
attributes #3 = { convergent mustprogress nocallback nofree nounwind speculatable willreturn memory(none) "target-cpu"="tahiti" }
attributes #4 = { mustprogress nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write) "target-cpu"="tahiti" }
attributes #5 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #6 = { convergent nounwind }
