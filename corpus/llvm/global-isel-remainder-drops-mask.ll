; llc -mtriple=amdgcn-- -mcpu=gfx900 -O2 -global-isel
; ModuleID = '<stdin>'
source_filename = "<stdin>"
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn-unknown-unknown"

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(read, inaccessiblemem: readwrite)
define amdgpu_vs void @main(ptr addrspace(4) inreg nocapture readonly %table, ptr addrspace(4) inreg nocapture readnone %push_constants, i32 inreg %base_vertex, i32 inreg %base_instance, i32 %vertex_id, i32 %instance_id) local_unnamed_addr #0 {
b0:
  %t0 = add i32 %vertex_id, %base_vertex
  %t3 = load <4 x i32>, ptr addrspace(4) %table, align 16, !invariant.load !0
  %t4 = tail call float @llvm.amdgcn.struct.buffer.load.format.f32(<4 x i32> %t3, i32 %t0, i32 0, i32 0, i32 0)
  %0 = tail call float @llvm.fabs.f32(float %t4)
  %t7 = bitcast float %0 to i32
  %t8 = urem i32 %t7, 5
  %t15 = bitcast i32 %t8 to float
  tail call void @llvm.amdgcn.exp.f32(i32 12, i32 15, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, i1 true, i1 false)
  tail call void @llvm.amdgcn.exp.f32(i32 32, i32 4, float undef, float undef, float %t15, float undef, i1 false, i1 false)
  ret void
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write)
declare void @llvm.amdgcn.exp.f32(i32 immarg, i32 immarg, float, float, float, float, i1 immarg, i1 immarg) #1

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(read)
declare float @llvm.amdgcn.struct.buffer.load.format.f32(<4 x i32>, i32, i32, i32, i32 immarg) #2

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.fabs.f32(float) #3

attributes #0 = { mustprogress nofree norecurse nosync nounwind willreturn memory(read, inaccessiblemem: readwrite) "amdgpu-no-agpr" "no-jump-tables"="true" "target-cpu"="gfx900" "uniform-work-group-size"="false" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write) "target-cpu"="gfx900" }
attributes #2 = { nocallback nofree nosync nounwind willreturn memory(read) }
attributes #3 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }

!0 = !{}
