; llc -mtriple=amdgcn-- -mcpu=tonga -O2 -global-isel
; ModuleID = '<stdin>'
source_filename = "<stdin>"
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn-unknown-unknown"

; Function Attrs: nounwind
define amdgpu_cs void @main(ptr addrspace(4) inreg %table, ptr addrspace(4) inreg %push_constants, i32 inreg %workgroups0, i32 inreg %workgroups1, i32 inreg %workgroups2, i32 inreg %workgroup0, i32 inreg %workgroup1, i32 inreg %workgroup2, i32 %local_id0, i32 %local_id1, i32 %local_id2) #0 {
b0:
  br label %b1

b1:                                               ; preds = %b1, %b0
  %p2 = phi i1 [ true, %b0 ], [ %t2, %b1 ]
  %p4 = phi i32 [ 0, %b0 ], [ %t0, %b1 ]
  %t0 = add i32 %p4, 1
  %t1 = select i1 %p2, i32 1, i32 0
  %t2 = icmp slt i32 %t0, %t1
  %t3 = xor i1 %t2, true
  br i1 %t3, label %b5, label %b1

b5:                                               ; preds = %b1
  %t6 = load <4 x i32>, ptr addrspace(4) %table, align 16, !invariant.load !0
  %t7 = insertelement <4 x i32> undef, i32 %t0, i32 0
  %t8 = insertelement <4 x i32> %t7, i32 0, i32 1
  %t9 = insertelement <4 x i32> %t8, i32 0, i32 2
  %t10 = insertelement <4 x i32> %t9, i32 0, i32 3
  call void @llvm.amdgcn.raw.buffer.store.v4i32(<4 x i32> %t10, <4 x i32> %t6, i32 0, i32 0, i32 0)
  ret void
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(write)
declare void @llvm.amdgcn.raw.buffer.store.v4i32(<4 x i32>, <4 x i32>, i32, i32, i32 immarg) #1

attributes #0 = { nounwind "amdgpu-flat-work-group-size"="64,64" "denormal-fp-math-f32"="preserve-sign,preserve-sign" "no-jump-tables"="true" "target-cpu"="tonga" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(write) "target-cpu"="tonga" }

!0 = !{}
