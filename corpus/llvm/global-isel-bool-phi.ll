; llc -mtriple=amdgcn-- -mcpu=tonga -O2 -global-isel
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn--"

define amdgpu_ps void @main(i8 addrspace(4)* inreg %table, i8 addrspace(4)* inreg %push_constants, i32 inreg %primitive_mask, <2 x float> %barycentrics0, <2 x float> %barycentrics1, <2 x float> %barycentrics2, <3 x float> %pull_model, <2 x float> %barycentrics3, <2 x float> %barycentrics4, <2 x float> %barycentrics5, float %line_stipple, float %position0, float %position1, float %position2, float %position3, i32 %front_face) nounwind "no-jump-tables"="true" "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
b0:
  %t0 = fptoui float %position1 to i32
  %t1 = freeze i32 %t0
  %t2 = mul i32 %t1, 16
  %t3 = fptoui float %position0 to i32
  %t4 = freeze i32 %t3
  %t5 = add i32 %t2, %t4
  %t6 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t7 = bitcast i8 addrspace(4)* %t6 to <4 x i32> addrspace(4)*
  %t8 = load <4 x i32>, <4 x i32> addrspace(4)* %t7, align 16, !invariant.load !0
  %t9 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t8, i32 8, i32 0, i32 0)
  %t10 = icmp ne i32 %t9, 0
  %t11 = call float @llvm.amdgcn.interp.mov(i32 2, i32 0, i32 1, i32 %primitive_mask)
  %t12 = bitcast float %t11 to i32
  %t13 = icmp ne i32 %t12, 0
  br i1 %t13, label %b1, label %b2
b1:
  %t14 = getelementptr i8, i8 addrspace(4)* %table, i32 16
  %t15 = bitcast i8 addrspace(4)* %t14 to <4 x i32> addrspace(4)*
  %t16 = load <4 x i32>, <4 x i32> addrspace(4)* %t15, align 16, !invariant.load !0
  %t17 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %t16, i32 232, i32 0) nomerge
  br label %b3
b2:
  %t18 = getelementptr i8, i8 addrspace(4)* %table, i32 32
  %t19 = bitcast i8 addrspace(4)* %t18 to <4 x i32> addrspace(4)*
  %t20 = load <4 x i32>, <4 x i32> addrspace(4)* %t19, align 16, !invariant.load !0
  %t21 = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %t20, i32 4, i32 0) nomerge
  %t22 = uitofp i32 %t21 to float
  %t23 = fadd float 0x0000000000000000, %t22
  %t24 = fadd float 0x0000000000000000, %t22
  %t25 = fadd float 0x0000000000000000, %t22
  br label %b3
b3:
  %p22 = phi float [ %t17, %b1 ], [ 0x0000000000000000, %b2 ]
  %p24 = phi i1 [ true, %b1 ], [ %t10, %b2 ]
  %p25 = phi float [ 0x0000000000000000, %b1 ], [ %t23, %b2 ]
  %p26 = phi float [ 0x0000000000000000, %b1 ], [ %t24, %b2 ]
  %p27 = phi float [ 0x0000000000000000, %b1 ], [ %t25, %b2 ]
  %t26 = shl i32 %t5, 4
  %t27 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t28 = bitcast i8 addrspace(4)* %t27 to <4 x i32> addrspace(4)*
  %t29 = load <4 x i32>, <4 x i32> addrspace(4)* %t28, align 16, !invariant.load !0
  %t30 = add i32 %t26, 16
  %t31 = call <4 x i32> @llvm.amdgcn.raw.buffer.load.v4i32(<4 x i32> %t29, i32 %t30, i32 0, i32 0)
  %t32 = extractelement <4 x i32> %t31, i32 0
  %t33 = extractelement <4 x i32> %t31, i32 1
  %t34 = extractelement <4 x i32> %t31, i32 2
  %t35 = extractelement <4 x i32> %t31, i32 3
  %t36 = add i32 %t32, 0
  %t37 = add i32 %t33, 0
  %t38 = add i32 %t34, 0
  %t39 = add i32 %t35, 0
  %t40 = shl i32 %t5, 4
  %t41 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t42 = bitcast i8 addrspace(4)* %t41 to <4 x i32> addrspace(4)*
  %t43 = load <4 x i32>, <4 x i32> addrspace(4)* %t42, align 16, !invariant.load !0
  %t44 = insertelement <4 x i32> undef, i32 %t36, i32 0
  %t45 = insertelement <4 x i32> %t44, i32 %t37, i32 1
  %t46 = insertelement <4 x i32> %t45, i32 %t38, i32 2
  %t47 = insertelement <4 x i32> %t46, i32 %t39, i32 3
  %t48 = add i32 %t40, 16
  call void @llvm.amdgcn.raw.buffer.store.v4i32(<4 x i32> %t47, <4 x i32> %t43, i32 %t48, i32 0, i32 0)
  %t49 = xor i1 %p24, true
  br i1 %t49, label %b4, label %b5
b4:
  %t50 = add i32 0, 1
  %t51 = bitcast i32 %t50 to float
  br label %b6
b5:
  br label %b6
b6:
  %p44 = phi float [ %t51, %b4 ], [ 0x0000000000000000, %b5 ]
  call void @llvm.amdgcn.exp.f32(i32 0, i32 5, float %p44, float undef, float %p22, float undef, i1 false, i1 false)
  call void @llvm.amdgcn.exp.f32(i32 1, i32 7, float %p25, float %p26, float %p27, float undef, i1 true, i1 true)
  ret void
}

declare <4 x i32> @llvm.amdgcn.raw.buffer.load.v4i32(<4 x i32>, i32, i32, i32)
declare float @llvm.amdgcn.interp.mov(i32, i32, i32, i32)
declare float @llvm.amdgcn.s.buffer.load.f32(<4 x i32>, i32, i32)
declare i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32>, i32, i32, i32)
declare i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32>, i32, i32)
declare void @llvm.amdgcn.exp.f32(i32, i32, float, float, float, float, i1, i1)
declare void @llvm.amdgcn.raw.buffer.store.v4i32(<4 x i32>, <4 x i32>, i32, i32, i32)

!0 = !{}
!1 = !{float 2.5}
