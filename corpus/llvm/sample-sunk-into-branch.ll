; llc -mtriple=amdgcn-- -mcpu=tonga -O2
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn--"

define amdgpu_ps void @main(i8 addrspace(4)* inreg %table, i8 addrspace(4)* inreg %push_constants, i32 inreg %primitive_mask, <2 x float> %barycentrics0, <2 x float> %barycentrics1, <2 x float> %barycentrics2, <3 x float> %pull_model, <2 x float> %barycentrics3, <2 x float> %barycentrics4, <2 x float> %barycentrics5, float %line_stipple, float %position0, float %position1, float %position2, float %position3, i32 %front_face) nounwind "no-jump-tables"="true" "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
b0:
  %t0 = extractelement <2 x float> %barycentrics1, i32 0
  %t1 = extractelement <2 x float> %barycentrics1, i32 1
  %t2 = call float @llvm.amdgcn.interp.p1(float %t0, i32 0, i32 0, i32 %primitive_mask)
  %t3 = call float @llvm.amdgcn.interp.p2(float %t2, float %t1, i32 0, i32 0, i32 %primitive_mask)
  %t4 = extractelement <2 x float> %barycentrics1, i32 0
  %t5 = extractelement <2 x float> %barycentrics1, i32 1
  %t6 = call float @llvm.amdgcn.interp.p1(float %t4, i32 1, i32 0, i32 %primitive_mask)
  %t7 = call float @llvm.amdgcn.interp.p2(float %t6, float %t5, i32 1, i32 0, i32 %primitive_mask)
  %t8 = fmul nsz float %t3, 0x3FB0000000000000
  %t9 = fmul nsz float %t7, 0x3FB0000000000000
  %t10 = fadd nsz float %t8, 0x4008000000000000
  %t11 = fadd nsz float %t9, 0x4008000000000000
  %t12 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t13 = bitcast i8 addrspace(4)* %t12 to <8 x i32> addrspace(4)*
  %t14 = load <8 x i32>, <8 x i32> addrspace(4)* %t13, align 16, !invariant.load !0
  %t15 = getelementptr i8, i8 addrspace(4)* %table, i32 32
  %t16 = bitcast i8 addrspace(4)* %t15 to <4 x i32> addrspace(4)*
  %t17 = load <4 x i32>, <4 x i32> addrspace(4)* %t16, align 16, !invariant.load !0
  %t18 = call <4 x float> @llvm.amdgcn.image.sample.2d.v4f32.f32(i32 15, float %t10, float %t11, <8 x i32> %t14, <4 x i32> %t17, i1 false, i32 0, i32 0)
  %t19 = extractelement <4 x float> %t18, i32 0
  %t20 = extractelement <4 x float> %t18, i32 1
  %t21 = extractelement <4 x float> %t18, i32 2
  %t22 = extractelement <4 x float> %t18, i32 3
  %t23 = fptosi float %position0 to i32
  %t24 = freeze i32 %t23
  %t25 = and i32 %t24, 1
  %t26 = icmp eq i32 %t25, 1
  br i1 %t26, label %b1, label %b2
b1:
  %t27 = fmul nsz float %t19, %t19
  %t28 = fmul nsz float %t20, %t20
  %t29 = fmul nsz float %t21, %t21
  %t30 = fmul nsz float %t22, %t22
  br label %b3
b2:
  br label %b3
b3:
  %p28 = phi float [ %t27, %b1 ], [ 0x0000000000000000, %b2 ]
  %p29 = phi float [ %t28, %b1 ], [ 0x0000000000000000, %b2 ]
  %p30 = phi float [ %t29, %b1 ], [ 0x0000000000000000, %b2 ]
  %p31 = phi float [ %t30, %b1 ], [ 0x0000000000000000, %b2 ]
  call void @llvm.amdgcn.exp.f32(i32 0, i32 15, float %p28, float %p29, float %p30, float %p31, i1 true, i1 true)
  ret void
}

declare <4 x float> @llvm.amdgcn.image.sample.2d.v4f32.f32(i32, float, float, <8 x i32>, <4 x i32>, i1, i32, i32)
declare float @llvm.amdgcn.interp.p1(float, i32, i32, i32)
declare float @llvm.amdgcn.interp.p2(float, float, i32, i32, i32)
declare void @llvm.amdgcn.exp.f32(i32, i32, float, float, float, float, i1, i1)

!0 = !{}
!1 = !{float 2.5}
