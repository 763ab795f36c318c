; llc -mtriple=amdgcn-- -mcpu=gfx900 -O1
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn--"

define amdgpu_cs void @main(i8 addrspace(4)* inreg %table, i8 addrspace(4)* inreg %push_constants, i32 inreg %workgroups0, i32 inreg %workgroups1, i32 inreg %workgroups2, i32 inreg %workgroup0, i32 inreg %workgroup1, i32 inreg %workgroup2, i32 %local_id0, i32 %local_id1, i32 %local_id2) nounwind "no-jump-tables"="true" "amdgpu-flat-work-group-size"="128,128" {
b0:
  %t0 = and i32 %workgroup1, 1
  %t1 = icmp ult i32 %t0, 1
  br i1 %t1, label %b1, label %b5
b1:
  %t2 = icmp uge i32 %t0, 1
  br i1 %t2, label %b2, label %b3
b2:
  %t3 = icmp ne i32 %workgroup0, 0
  br label %b4
b3:
  br label %b4
b4:
  %p9 = phi i1 [ %t3, %b2 ], [ %t2, %b3 ]
  %t4 = select i1 %p9, i32 1, i32 0
  br label %b6
b5:
  br label %b6
b6:
  %p11 = phi i32 [ %t4, %b4 ], [ 0, %b5 ]
  %t5 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t6 = bitcast i8 addrspace(4)* %t5 to <4 x i32> addrspace(4)*
  %t7 = load <4 x i32>, <4 x i32> addrspace(4)* %t6, align 16, !invariant.load !0
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 0, <4 x i32> %t7, i32 0, i32 0, i32 0)
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 %p11, <4 x i32> %t7, i32 4, i32 0, i32 0)
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 0, <4 x i32> %t7, i32 8, i32 0, i32 0)
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 0, <4 x i32> %t7, i32 12, i32 0, i32 0)
  ret void
}

declare void @llvm.amdgcn.raw.buffer.store.i32(i32, <4 x i32>, i32, i32, i32)

!0 = !{}
!1 = !{float 2.5}
