; llc -mtriple=amdgcn-- -mcpu=tonga -O1 -global-isel
; ModuleID = '<stdin>'
source_filename = "<stdin>"
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn-unknown-unknown"

; Function Attrs: nounwind
define amdgpu_cs void @main(ptr addrspace(4) inreg %table, ptr addrspace(4) inreg %push_constants, i32 inreg %workgroups0, i32 inreg %workgroups1, i32 inreg %workgroups2, i32 inreg %workgroup0, i32 inreg %workgroup1, i32 inreg %workgroup2, i32 %local_id0, i32 %local_id1, i32 %local_id2) #0 {
b0:
  %t2 = mul i32 %local_id1, 12
  %t3 = add i32 %t2, %local_id0
  %t4 = udiv i32 %t3, 64
  %t6 = atomicrmw xor ptr addrspace(3) null, i32 %t4 syncscope("workgroup") monotonic, align 4
  %t9 = load <4 x i32>, ptr addrspace(4) %table, align 16, !invariant.load !0
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 1, <4 x i32> %t9, i32 0, i32 0, i32 0)
  ret void
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(write)
declare void @llvm.amdgcn.raw.buffer.store.i32(i32, <4 x i32>, i32, i32, i32 immarg) #1

attributes #0 = { nounwind "amdgpu-flat-work-group-size"="24,24" "no-jump-tables"="true" "target-cpu"="tonga" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(write) "target-cpu"="tonga" }

!0 = !{}
