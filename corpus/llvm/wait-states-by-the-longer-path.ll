; llc -mtriple=amdgcn-- -mcpu=tahiti -O1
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
  %t9 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %t8, i32 4, i32 0) nomerge
  %t10 = fptosi float %t9 to i32
  %t11 = freeze i32 %t10
  %t12 = shl i32 %t5, 3
  %t13 = getelementptr i8, i8 addrspace(4)* %table, i32 16
  %t14 = bitcast i8 addrspace(4)* %t13 to <4 x i32> addrspace(4)*
  %t15 = load <4 x i32>, <4 x i32> addrspace(4)* %t14, align 16, !invariant.load !0
  %t16 = add i32 %t12, 36
  %t17 = call i32 @llvm.amdgcn.raw.buffer.atomic.cmpswap.i32(i32 %t11, i32 0, <4 x i32> %t15, i32 %t16, i32 0, i32 0)
  %t18 = getelementptr i8, i8 addrspace(4)* %table, i32 32
  %t19 = bitcast i8 addrspace(4)* %t18 to <4 x i32> addrspace(4)*
  %t20 = load <4 x i32>, <4 x i32> addrspace(4)* %t19, align 16, !invariant.load !0
  %t21 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %t20, i32 348, i32 0) nomerge
  %t22 = fptosi float %t21 to i32
  %t23 = freeze i32 %t22
  %t24 = shl i32 %t23, 4
  %t25 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t26 = bitcast i8 addrspace(4)* %t25 to <4 x i32> addrspace(4)*
  %t27 = load <4 x i32>, <4 x i32> addrspace(4)* %t26, align 16, !invariant.load !0
  %t28 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %t27, i32 %t24, i32 0) nomerge
  %t29 = add i32 %t24, 4
  %t30 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %t27, i32 %t29, i32 0) nomerge
  %t31 = add i32 %t24, 8
  %t32 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %t27, i32 %t31, i32 0) nomerge
  %t33 = fmul nsz contract float %t32, 0x4020000000000000
  %t34 = fcmp une float %t33, 0x0000000000000000
  br i1 %t34, label %b1, label %b5
b1:
  %t35 = fcmp une float %t28, 0x0000000000000000
  br i1 %t35, label %b2, label %b3
b2:
  %t36 = insertelement <3 x float> undef, float 0x36A0000000000000, i32 0
  %t37 = insertelement <3 x float> %t36, float 0x36A0000000000000, i32 1
  %t38 = insertelement <3 x float> %t37, float 0x36A0000000000000, i32 2
  br label %b4
b3:
  %t39 = insertelement <3 x float> undef, float 0x0000000000000000, i32 0
  %t40 = insertelement <3 x float> %t39, float 0x0000000000000000, i32 1
  %t41 = insertelement <3 x float> %t40, float 0x0000000000000000, i32 2
  br label %b4
b4:
  %p29 = phi <3 x float> [ %t38, %b2 ], [ %t41, %b3 ]
  %t42 = extractelement <3 x float> %p29, i32 0
  %t43 = extractelement <3 x float> %p29, i32 1
  %t44 = extractelement <3 x float> %p29, i32 2
  %t45 = insertelement <3 x float> undef, float %t42, i32 0
  %t46 = insertelement <3 x float> %t45, float %t43, i32 1
  %t47 = insertelement <3 x float> %t46, float %t44, i32 2
  br label %b6
b5:
  %t48 = insertelement <3 x float> undef, float 0x0000000000000000, i32 0
  %t49 = insertelement <3 x float> %t48, float 0x0000000000000000, i32 1
  %t50 = insertelement <3 x float> %t49, float 0x0000000000000000, i32 2
  br label %b6
b6:
  %p32 = phi <3 x float> [ %t47, %b4 ], [ %t50, %b5 ]
  %t51 = extractelement <3 x float> %p32, i32 0
  %t52 = extractelement <3 x float> %p32, i32 1
  %t53 = extractelement <3 x float> %p32, i32 2
  %t54 = fadd nsz contract float 0x0000000000000000, %t30
  %t55 = fadd nsz contract float 0x0000000000000000, %t32
  %t56 = fadd nsz contract float 0x0000000000000000, %t28
  %t57 = fadd nsz contract float 0x0000000000000000, %t28
  call void @llvm.amdgcn.exp.f32(i32 0, i32 7, float %t51, float %t52, float %t53, float undef, i1 false, i1 false)
  call void @llvm.amdgcn.exp.f32(i32 1, i32 15, float %t54, float %t55, float %t56, float %t57, i1 true, i1 true)
  ret void
}

declare float @llvm.amdgcn.s.buffer.load.f32(<4 x i32>, i32, i32)
declare i32 @llvm.amdgcn.raw.buffer.atomic.cmpswap.i32(i32, i32, <4 x i32>, i32, i32, i32)
declare void @llvm.amdgcn.exp.f32(i32, i32, float, float, float, float, i1, i1)

!0 = !{}
!1 = !{float 2.5}
