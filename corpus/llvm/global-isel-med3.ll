; llc -mtriple=amdgcn-- -mcpu=tahiti -O2 -global-isel
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn--"

define amdgpu_cs void @main(i8 addrspace(4)* inreg %table, i8 addrspace(4)* inreg %push_constants, i32 inreg %workgroups0, i32 inreg %workgroups1, i32 inreg %workgroups2, i32 inreg %workgroup0, i32 inreg %workgroup1, i32 inreg %workgroup2, i32 %local_id0, i32 %local_id1, i32 %local_id2) nounwind "no-jump-tables"="true" "denormal-fp-math-f32"="preserve-sign,preserve-sign" "amdgpu-flat-work-group-size"="24,24" {
b0:
  %t0 = zext i1 true to i32
  %t1 = call i32 asm sideeffect "; 1", "=v,0"(i32 %t0) convergent
  %t2 = icmp ne i32 %t1, 0
  %t3 = call i64 @llvm.amdgcn.ballot.i64(i1 %t2)
  %t4 = bitcast i64 %t3 to <2 x i32>
  %t5 = extractelement <2 x i32> %t4, i32 0
  %t6 = extractelement <2 x i32> %t4, i32 1
  %t7 = inttoptr i32 0 to i32 addrspace(3)*
  store i32 %t5, i32 addrspace(3)* %t7, align 4
  %t8 = mul i32 %workgroup0, 6
  %t9 = add i32 %t8, %local_id0
  %t10 = mul i32 %workgroup1, 4
  %t11 = add i32 %t10, %local_id1
  %t12 = call i32 @llvm.umax.i32(i32 %t9, i32 1)
  %t13 = call i32 @llvm.umin.i32(i32 %t12, i32 11)
  %t14 = call i32 @llvm.umax.i32(i32 %t11, i32 1)
  %t15 = call i32 @llvm.umin.i32(i32 %t14, i32 11)
  %t16 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t17 = bitcast i8 addrspace(4)* %t16 to <4 x i32> addrspace(4)*
  %t18 = load <4 x i32>, <4 x i32> addrspace(4)* %t17, align 16, !invariant.load !0
  %t19 = insertelement <4 x i32> undef, i32 %t13, i32 0
  %t20 = insertelement <4 x i32> %t19, i32 %t15, i32 1
  %t21 = insertelement <4 x i32> %t20, i32 0, i32 2
  %t22 = insertelement <4 x i32> %t21, i32 0, i32 3
  call void @llvm.amdgcn.raw.buffer.store.v4i32(<4 x i32> %t22, <4 x i32> %t18, i32 0, i32 0, i32 0)
  ret void
}

declare i32 @llvm.umax.i32(i32, i32)
declare i32 @llvm.umin.i32(i32, i32)
declare i64 @llvm.amdgcn.ballot.i64(i1)
declare void @llvm.amdgcn.raw.buffer.store.v4i32(<4 x i32>, <4 x i32>, i32, i32, i32)

!0 = !{}
!1 = !{float 2.5}
