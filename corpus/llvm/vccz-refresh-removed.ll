; llc -mtriple=amdgcn-- -mcpu=bonaire -O2
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn--"

define amdgpu_cs void @main(i8 addrspace(4)* inreg %table, i8 addrspace(4)* inreg %push_constants, i32 inreg %workgroups0, i32 inreg %workgroups1, i32 inreg %workgroups2, i32 inreg %workgroup0, i32 inreg %workgroup1, i32 inreg %workgroup2, i32 %local_id0, i32 %local_id1, i32 %local_id2) nounwind "no-jump-tables"="true" "denormal-fp-math-f32"="preserve-sign,preserve-sign" "amdgpu-flat-work-group-size"="32,32" {
b0:
  %t0 = bitcast i64 -1 to <2 x i32>
  %t1 = extractelement <2 x i32> %t0, i32 0
  %t2 = call i32 @llvm.amdgcn.mbcnt.lo(i32 %t1, i32 0)
  %t3 = extractelement <2 x i32> %t0, i32 1
  %t4 = call i32 @llvm.amdgcn.mbcnt.hi(i32 %t3, i32 %t2)
  %t5 = uitofp i32 %t4 to float
  %t6 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t7 = bitcast i8 addrspace(4)* %t6 to <4 x i32> addrspace(4)*
  %t8 = load <4 x i32>, <4 x i32> addrspace(4)* %t7, align 16, !invariant.load !0
  %t9 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %t8, i32 32, i32 0) nomerge
  %t10 = call float @llvm.fabs.f32(float %t9)
  %t11 = getelementptr i8, i8 addrspace(4)* %push_constants, i32 0
  %t12 = bitcast i8 addrspace(4)* %t11 to i32 addrspace(4)*
  %t13 = load i32, i32 addrspace(4)* %t12, align 4, !invariant.load !0
  %t14 = fneg float %t5
  %t15 = fneg float %t10
  %t16 = bitcast i32 %t13 to float
  %t17 = fneg float %t16
  %t18 = fneg float 0x0000000000000000
  %t19 = fmul float %t14, %t14
  %t20 = fcmp une float %t14, 0x0000000000000000
  br i1 %t20, label %b1, label %b2
b1:
  br label %b3
b2:
  br label %b3
b3:
  %p15 = phi float [ %t17, %b1 ], [ 0x0000000000000000, %b2 ]
  %t21 = fmul float %t19, %p15
  %t22 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t23 = bitcast i8 addrspace(4)* %t22 to <4 x i32> addrspace(4)*
  %t24 = load <4 x i32>, <4 x i32> addrspace(4)* %t23, align 16, !invariant.load !0
  %t25 = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %t24, i32 16, i32 0) nomerge
  %t26 = icmp ne i32 %t25, 0
  br i1 %t26, label %b4, label %b5
b4:
  br label %b6
b5:
  %t27 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t28 = bitcast i8 addrspace(4)* %t27 to <4 x i32> addrspace(4)*
  %t29 = load <4 x i32>, <4 x i32> addrspace(4)* %t28, align 16, !invariant.load !0
  %t30 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %t29, i32 0, i32 0) nomerge
  br label %b6
b6:
  %p22 = phi float [ 0x0000000000000000, %b4 ], [ %t30, %b5 ]
  %t31 = fneg float %p22
  %t32 = fadd float %t21, %t31
  %t33 = fcmp oge float %t17, 0xC004000000000000
  br i1 %t33, label %b7, label %b8
b7:
  %t34 = fcmp une float %t15, 0x0000000000000000
  br label %b9
b8:
  br label %b9
b9:
  %p28 = phi i1 [ %t34, %b7 ], [ %t33, %b8 ]
  br i1 %p28, label %b10, label %b11
b10:
  %t35 = fmul float 0x0000000000000000, %t14
  %t36 = fmul float 0x0000000000000000, %t15
  %t37 = fadd float %t35, %t36
  %t38 = fmul float 0x0000000000000000, %t17
  %t39 = fadd float %t37, %t38
  %t40 = fmul float 0x0000000000000000, %t18
  %t41 = fadd float %t39, %t40
  %t42 = fneg float %t41
  %t43 = fadd float %t32, %t42
  %t44 = bitcast float %t43 to i32
  br label %b12
b11:
  %t45 = bitcast float %t32 to i32
  br label %b12
b12:
  %p32 = phi i32 [ %t44, %b10 ], [ %t45, %b11 ]
  %t46 = getelementptr i8, i8 addrspace(4)* %table, i32 32
  %t47 = bitcast i8 addrspace(4)* %t46 to <4 x i32> addrspace(4)*
  %t48 = load <4 x i32>, <4 x i32> addrspace(4)* %t47, align 16, !invariant.load !0
  %t49 = insertelement <4 x i32> undef, i32 %p32, i32 0
  %t50 = insertelement <4 x i32> %t49, i32 0, i32 1
  %t51 = insertelement <4 x i32> %t50, i32 0, i32 2
  %t52 = insertelement <4 x i32> %t51, i32 0, i32 3
  call void @llvm.amdgcn.raw.buffer.store.v4i32(<4 x i32> %t52, <4 x i32> %t48, i32 0, i32 0, i32 0)
  ret void
}

declare float @llvm.amdgcn.s.buffer.load.f32(<4 x i32>, i32, i32)
declare float @llvm.fabs.f32(float)
declare i32 @llvm.amdgcn.mbcnt.hi(i32, i32)
declare i32 @llvm.amdgcn.mbcnt.lo(i32, i32)
declare i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32>, i32, i32)
declare void @llvm.amdgcn.raw.buffer.store.v4i32(<4 x i32>, <4 x i32>, i32, i32, i32)

!0 = !{}
!1 = !{float 2.5}
