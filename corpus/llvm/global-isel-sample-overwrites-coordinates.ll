; llc -mtriple=amdgcn-- -mcpu=bonaire -O2 -global-isel
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn--"

define amdgpu_ps { i32, i32, i32, i32, i32, i32, float, float } @main_prolog(i8 addrspace(4)* inreg %table, i8 addrspace(4)* inreg %push_constants, i32 inreg %primitive_mask, i32 inreg %scratch_offset, <2 x float> %barycentrics0, <2 x float> %barycentrics1, <2 x float> %barycentrics2, <3 x float> %pull_model, <2 x float> %barycentrics3, <2 x float> %barycentrics4, <2 x float> %barycentrics5, float %line_stipple, float %position0, float %position1, float %position2, float %position3, i32 %front_face) nounwind "no-jump-tables"="true" "denormal-fp-math-f32"="preserve-sign,preserve-sign" "amdgpu-ps-wqm-outputs" {
b0:
  %t0 = extractelement <2 x float> %barycentrics1, i32 0
  %t1 = extractelement <2 x float> %barycentrics1, i32 1
  %t2 = ptrtoint i8 addrspace(4)* %table to i64
  %t3 = bitcast i64 %t2 to <2 x i32>
  %t4 = extractelement <2 x i32> %t3, i32 0
  %t5 = extractelement <2 x i32> %t3, i32 1
  %t6 = ptrtoint i8 addrspace(4)* %push_constants to i64
  %t7 = bitcast i64 %t6 to <2 x i32>
  %t8 = extractelement <2 x i32> %t7, i32 0
  %t9 = extractelement <2 x i32> %t7, i32 1
  %t10 = insertvalue { i32, i32, i32, i32, i32, i32, float, float } undef, i32 %t4, 0
  %t11 = insertvalue { i32, i32, i32, i32, i32, i32, float, float } %t10, i32 %t5, 1
  %t12 = insertvalue { i32, i32, i32, i32, i32, i32, float, float } %t11, i32 %t8, 2
  %t13 = insertvalue { i32, i32, i32, i32, i32, i32, float, float } %t12, i32 %t9, 3
  %t14 = insertvalue { i32, i32, i32, i32, i32, i32, float, float } %t13, i32 %primitive_mask, 4
  %t15 = insertvalue { i32, i32, i32, i32, i32, i32, float, float } %t14, i32 %scratch_offset, 5
  %t16 = insertvalue { i32, i32, i32, i32, i32, i32, float, float } %t15, float %t0, 6
  %t17 = insertvalue { i32, i32, i32, i32, i32, i32, float, float } %t16, float %t1, 7
  ret { i32, i32, i32, i32, i32, i32, float, float } %t17
}
define amdgpu_ps { i32, i32, i32, i32, i32, i32, float } @main(i8 addrspace(4)* inreg %table, i8 addrspace(4)* inreg %push_constants, i32 inreg %primitive_mask, i32 inreg %scratch_offset, float %argument0, float %argument1) nounwind "no-jump-tables"="true" "denormal-fp-math-f32"="preserve-sign,preserve-sign" "InitialPSInputAddr"="16777215" {
b0:
  %t0 = call float @llvm.amdgcn.interp.mov(i32 2, i32 0, i32 3, i32 %primitive_mask)
  %t1 = call float @llvm.amdgcn.interp.mov(i32 2, i32 1, i32 3, i32 %primitive_mask)
  %t2 = bitcast float %t0 to i32
  %t3 = sitofp i32 %t2 to float
  %t4 = bitcast float %t1 to i32
  %t5 = sitofp i32 %t4 to float
  %t6 = call float @llvm.amdgcn.interp.p1(float %argument0, i32 0, i32 2, i32 %primitive_mask)
  %t7 = call float @llvm.amdgcn.interp.p2(float %t6, float %argument1, i32 0, i32 2, i32 %primitive_mask)
  %t8 = fptosi float %t7 to i32
  %t9 = freeze i32 %t8
  %t10 = getelementptr i8, i8 addrspace(4)* %table, i32 192
  %t11 = bitcast i8 addrspace(4)* %t10 to <4 x i32> addrspace(4)*
  %t12 = load <4 x i32>, <4 x i32> addrspace(4)* %t11, align 16, !invariant.load !0
  %t13 = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %t12, i32 20, i32 0) nomerge
  %t14 = mul i32 %t9, %t13
  %t15 = and i32 %t14, 3
  %t16 = call i32 @llvm.umin.i32(i32 %t15, i32 3)
  %t17 = mul i32 %t16, 32
  %t18 = add i32 %t17, 0
  %t19 = getelementptr i8, i8 addrspace(4)* %table, i32 %t18
  %t20 = bitcast i8 addrspace(4)* %t19 to <8 x i32> addrspace(4)*
  %t21 = load <8 x i32>, <8 x i32> addrspace(4)* %t20, align 16, !invariant.load !0
  %t22 = call i32 @llvm.umin.i32(i32 %t15, i32 3)
  %t23 = mul i32 %t22, 16
  %t24 = add i32 %t23, 128
  %t25 = getelementptr i8, i8 addrspace(4)* %table, i32 %t24
  %t26 = bitcast i8 addrspace(4)* %t25 to <4 x i32> addrspace(4)*
  %t27 = load <4 x i32>, <4 x i32> addrspace(4)* %t26, align 16, !invariant.load !0
  %t28 = call <4 x float> @llvm.amdgcn.image.sample.2d.v4f32.f32(i32 15, float %t3, float %t5, <8 x i32> %t21, <4 x i32> %t27, i1 false, i32 0, i32 0) convergent
  %t29 = extractelement <4 x float> %t28, i32 0
  %t30 = extractelement <4 x float> %t28, i32 1
  %t31 = extractelement <4 x float> %t28, i32 2
  %t32 = extractelement <4 x float> %t28, i32 3
  %t33 = fcmp une float %t29, 0x0000000000000000
  %t34 = select i1 %t33, float 0x3FF0000000000000, float 0x0000000000000000
  %t35 = ptrtoint i8 addrspace(4)* %table to i64
  %t36 = bitcast i64 %t35 to <2 x i32>
  %t37 = extractelement <2 x i32> %t36, i32 0
  %t38 = extractelement <2 x i32> %t36, i32 1
  %t39 = ptrtoint i8 addrspace(4)* %push_constants to i64
  %t40 = bitcast i64 %t39 to <2 x i32>
  %t41 = extractelement <2 x i32> %t40, i32 0
  %t42 = extractelement <2 x i32> %t40, i32 1
  %t43 = insertvalue { i32, i32, i32, i32, i32, i32, float } undef, i32 %t37, 0
  %t44 = insertvalue { i32, i32, i32, i32, i32, i32, float } %t43, i32 %t38, 1
  %t45 = insertvalue { i32, i32, i32, i32, i32, i32, float } %t44, i32 %t41, 2
  %t46 = insertvalue { i32, i32, i32, i32, i32, i32, float } %t45, i32 %t42, 3
  %t47 = insertvalue { i32, i32, i32, i32, i32, i32, float } %t46, i32 %primitive_mask, 4
  %t48 = insertvalue { i32, i32, i32, i32, i32, i32, float } %t47, i32 %scratch_offset, 5
  %t49 = insertvalue { i32, i32, i32, i32, i32, i32, float } %t48, float %t34, 6
  ret { i32, i32, i32, i32, i32, i32, float } %t49
}
define amdgpu_ps void @main_epilog(i8 addrspace(4)* inreg %table, i8 addrspace(4)* inreg %push_constants, i32 inreg %primitive_mask, i32 inreg %scratch_offset, float %argument0) nounwind "no-jump-tables"="true" "denormal-fp-math-f32"="preserve-sign,preserve-sign" "InitialPSInputAddr"="16777215" {
b0:
  call void @llvm.amdgcn.exp.f32(i32 1, i32 1, float %argument0, float undef, float undef, float undef, i1 true, i1 true)
  ret void
}

declare <4 x float> @llvm.amdgcn.image.sample.2d.v4f32.f32(i32, float, float, <8 x i32>, <4 x i32>, i1, i32, i32)
declare float @llvm.amdgcn.interp.mov(i32, i32, i32, i32)
declare float @llvm.amdgcn.interp.p1(float, i32, i32, i32)
declare float @llvm.amdgcn.interp.p2(float, float, i32, i32, i32)
declare i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32>, i32, i32)
declare i32 @llvm.umin.i32(i32, i32)
declare void @llvm.amdgcn.exp.f32(i32, i32, float, float, float, float, i1, i1)

!0 = !{}
!1 = !{float 2.5}
