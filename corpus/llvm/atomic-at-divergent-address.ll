; llc -mtriple=amdgcn-- -mcpu=tonga -O2
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn--"

define amdgpu_ps void @main(i8 addrspace(4)* inreg %table, i8 addrspace(4)* inreg %push_constants, i32 inreg %primitive_mask, <2 x float> %barycentrics0, <2 x float> %barycentrics1, <2 x float> %barycentrics2, <3 x float> %pull_model, <2 x float> %barycentrics3, <2 x float> %barycentrics4, <2 x float> %barycentrics5, float %line_stipple, float %position0, float %position1, float %position2, float %position3, i32 %front_face) nounwind "no-jump-tables"="true" "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
b0:
  %t0 = icmp ne i32 %front_face, 0
  br i1 %t0, label %b1, label %b5
b1:
  %t1 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t2 = bitcast i8 addrspace(4)* %t1 to <4 x i32> addrspace(4)*
  %t3 = load <4 x i32>, <4 x i32> addrspace(4)* %t2, align 16, !invariant.load !0
  %t4 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t3, i32 16, i32 0, i32 0)
  %t5 = icmp ne i32 %t4, 0
  br i1 %t5, label %b2, label %b3
b2:
  br label %b4
b3:
  %t6 = getelementptr i8, i8 addrspace(4)* %push_constants, i32 12
  %t7 = bitcast i8 addrspace(4)* %t6 to i32 addrspace(4)*
  %t8 = load i32, i32 addrspace(4)* %t7, align 4, !invariant.load !0
  %t9 = bitcast i32 %t8 to float
  br label %b4
b4:
  %p9 = phi float [ 0x0000000000000000, %b2 ], [ %t9, %b3 ]
  br label %b9
b5:
  %t10 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t11 = bitcast i8 addrspace(4)* %t10 to <4 x i32> addrspace(4)*
  %t12 = load <4 x i32>, <4 x i32> addrspace(4)* %t11, align 16, !invariant.load !0
  %t13 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t12, i32 12, i32 0, i32 0)
  %t14 = icmp ne i32 %t13, 0
  br i1 %t14, label %b6, label %b7
b6:
  %t15 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t16 = bitcast i8 addrspace(4)* %t15 to <4 x i32> addrspace(4)*
  %t17 = load <4 x i32>, <4 x i32> addrspace(4)* %t16, align 16, !invariant.load !0
  %t18 = call i32 @llvm.amdgcn.raw.buffer.atomic.add.i32(i32 0, <4 x i32> %t17, i32 32, i32 0, i32 0)
  br label %b8
b7:
  br label %b8
b8:
  br label %b9
b9:
  %p16 = phi i1 [ false, %b4 ], [ true, %b8 ]
  %p17 = phi float [ %p9, %b4 ], [ 0x0000000000000000, %b8 ]
  %t19 = select i1 %p16, i32 1, i32 0
  %t20 = shl i32 %t19, 2
  %t21 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t22 = bitcast i8 addrspace(4)* %t21 to <4 x i32> addrspace(4)*
  %t23 = load <4 x i32>, <4 x i32> addrspace(4)* %t22, align 16, !invariant.load !0
  %t24 = add i32 %t20, 32
  %t25 = call i32 @llvm.amdgcn.raw.buffer.atomic.add.i32(i32 1, <4 x i32> %t23, i32 %t24, i32 0, i32 0)
  call void @llvm.amdgcn.exp.f32(i32 1, i32 2, float undef, float %p17, float undef, float undef, i1 true, i1 true)
  ret void
}

declare i32 @llvm.amdgcn.raw.buffer.atomic.add.i32(i32, <4 x i32>, i32, i32, i32)
declare i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32>, i32, i32, i32)
declare void @llvm.amdgcn.exp.f32(i32, i32, float, float, float, float, i1, i1)

!0 = !{}
!1 = !{float 2.5}
