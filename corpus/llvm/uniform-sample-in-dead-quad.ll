; llc -mtriple=amdgcn-- -mcpu=tahiti -O2
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn--"

define amdgpu_ps void @main(i8 addrspace(4)* inreg %table, i8 addrspace(4)* inreg %push_constants, i32 inreg %primitive_mask, <2 x float> %barycentrics0, <2 x float> %barycentrics1, <2 x float> %barycentrics2, <3 x float> %pull_model, <2 x float> %barycentrics3, <2 x float> %barycentrics4, <2 x float> %barycentrics5, float %line_stipple, float %position0, float %position1, float %position2, float %position3, i32 %front_face) nounwind "no-jump-tables"="true" "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
b0:
  %t0 = call float @llvm.amdgcn.rcp.f32(float %position3)
  %t1 = fptosi float %t0 to i32
  %t2 = freeze i32 %t1
  %t3 = icmp ne i32 %t2, 0
  %t4 = extractelement <2 x float> %barycentrics1, i32 0
  %t5 = extractelement <2 x float> %barycentrics1, i32 1
  %t6 = extractelement <2 x float> %barycentrics1, i32 0
  %t7 = extractelement <2 x float> %barycentrics1, i32 1
  br i1 %t3, label %b1, label %b2
b1:
  %t8 = add i32 0, 0
  call void @llvm.amdgcn.wqm.demote(i1 false)
  %t9 = bitcast i32 %t8 to float
  br label %b3
b2:
  br label %b3
b3:
  %p14 = phi float [ %t9, %b1 ], [ 0x0000000000000000, %b2 ]
  br label %b4
b4:
  %p15 = phi i32 [ 0, %b3 ], [ %t11, %b7 ]
  %t10 = icmp sge i32 %p15, 8
  br i1 %t10, label %b5, label %b6
b5:
  br label %b8
b6:
  br label %b7
b7:
  %t11 = add i32 %p15, 1
  br label %b4
b8:
  %p20 = phi i32 [ %p15, %b5 ]
  %t12 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t13 = bitcast i8 addrspace(4)* %t12 to <8 x i32> addrspace(4)*
  %t14 = load <8 x i32>, <8 x i32> addrspace(4)* %t13, align 16, !invariant.load !0
  %t15 = getelementptr i8, i8 addrspace(4)* %table, i32 32
  %t16 = bitcast i8 addrspace(4)* %t15 to <4 x i32> addrspace(4)*
  %t17 = load <4 x i32>, <4 x i32> addrspace(4)* %t16, align 16, !invariant.load !0
  %t18 = call <4 x float> @llvm.amdgcn.image.sample.2d.v4f32.f32(i32 15, float 0x3FF0000000000000, float 0x3FF0000000000000, <8 x i32> %t14, <4 x i32> %t17, i1 false, i32 0, i32 0) convergent
  %t19 = extractelement <4 x float> %t18, i32 0
  %t20 = extractelement <4 x float> %t18, i32 1
  %t21 = extractelement <4 x float> %t18, i32 2
  %t22 = extractelement <4 x float> %t18, i32 3
  %t23 = fcmp une float %t20, 0x0000000000000000
  %t24 = fcmp une float %position0, 0x0000000000000000
  br i1 %t24, label %b9, label %b13
b9:
  br i1 %t23, label %b10, label %b11
b10:
  %t25 = icmp sge i32 %p20, 3
  br label %b12
b11:
  br label %b12
b12:
  %p28 = phi i1 [ %t25, %b10 ], [ %t23, %b11 ]
  %t26 = select i1 %p28, float 0x36A0000000000000, float 0x0000000000000000
  br label %b14
b13:
  br label %b14
b14:
  %p30 = phi float [ %t26, %b12 ], [ %p14, %b13 ]
  %p31 = phi float [ %t26, %b12 ], [ 0x0000000000000000, %b13 ]
  %t27 = call float @llvm.amdgcn.interp.p1(float %t4, i32 0, i32 4, i32 %primitive_mask)
  %t28 = call float @llvm.amdgcn.interp.p2(float %t27, float %t5, i32 0, i32 4, i32 %primitive_mask)
  %t29 = call float @llvm.amdgcn.interp.p1(float %t6, i32 1, i32 4, i32 %primitive_mask)
  %t30 = call float @llvm.amdgcn.interp.p2(float %t29, float %t7, i32 1, i32 4, i32 %primitive_mask)
  %t31 = bitcast float %t28 to i32
  %t32 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t31, i32 32768)
  %t33 = bitcast i32 %t32 to float
  %t34 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t31, i32 32938)
  %t35 = bitcast i32 %t34 to float
  %t36 = fsub float %t35, %t33
  %t37 = call float @llvm.amdgcn.wqm.f32(float %t36)
  call void asm sideeffect "", "v"(float %t37)
  %t38 = bitcast float %t30 to i32
  %t39 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t38, i32 32768)
  %t40 = bitcast i32 %t39 to float
  %t41 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t38, i32 32938)
  %t42 = bitcast i32 %t41 to float
  %t43 = fsub float %t42, %t40
  %t44 = call float @llvm.amdgcn.wqm.f32(float %t43)
  call void asm sideeffect "", "v"(float %t44)
  call void @llvm.amdgcn.exp.f32(i32 0, i32 15, float 0x0000000000000000, float %p30, float %p31, float 0x0000000000000000, i1 false, i1 false)
  call void @llvm.amdgcn.exp.f32(i32 3, i32 3, float %t37, float %t44, float undef, float undef, i1 true, i1 true)
  ret void
}

declare <4 x float> @llvm.amdgcn.image.sample.2d.v4f32.f32(i32, float, float, <8 x i32>, <4 x i32>, i1, i32, i32)
declare float @llvm.amdgcn.interp.p1(float, i32, i32, i32)
declare float @llvm.amdgcn.interp.p2(float, float, i32, i32, i32)
declare float @llvm.amdgcn.rcp.f32(float)
declare float @llvm.amdgcn.wqm.f32(float)
declare i32 @llvm.amdgcn.ds.swizzle(i32, i32)
declare void @llvm.amdgcn.exp.f32(i32, i32, float, float, float, float, i1, i1)
declare void @llvm.amdgcn.wqm.demote(i1)

!0 = !{}
!1 = !{float 2.5}
