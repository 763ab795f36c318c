; llc -mtriple=amdgcn-- -mcpu=bonaire -O2
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn--"

define amdgpu_ps void @main(i8 addrspace(4)* inreg %table, i8 addrspace(4)* inreg %push_constants, i32 inreg %primitive_mask, <2 x float> %barycentrics0, <2 x float> %barycentrics1, <2 x float> %barycentrics2, <3 x float> %pull_model, <2 x float> %barycentrics3, <2 x float> %barycentrics4, <2 x float> %barycentrics5, float %line_stipple, float %position0, float %position1, float %position2, float %position3, i32 %front_face) nounwind "no-jump-tables"="true" "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
b0:
  %t0 = extractelement <2 x float> %barycentrics1, i32 0
  %t1 = extractelement <2 x float> %barycentrics1, i32 1
  %t2 = call float @llvm.amdgcn.interp.p1(float %t0, i32 0, i32 1, i32 %primitive_mask)
  %t3 = call float @llvm.amdgcn.interp.p2(float %t2, float %t1, i32 0, i32 1, i32 %primitive_mask)
  %t4 = fptosi float %t3 to i32
  %t5 = freeze i32 %t4
  %t6 = add i32 %t5, 1
  %t7 = icmp ult i32 %t6, %t5
  %t8 = select i1 %t7, i32 1, i32 0
  %t9 = add i32 %t6, 1
  %t10 = add i32 %t8, %t9
  %t11 = icmp ult i32 %t10, %t8
  %t12 = select i1 %t11, i32 1, i32 0
  %t13 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t14 = bitcast i8 addrspace(4)* %t13 to <4 x i32> addrspace(4)*
  %t15 = load <4 x i32>, <4 x i32> addrspace(4)* %t14, align 16, !invariant.load !0
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 %t10, <4 x i32> %t15, i32 0, i32 0, i32 0)
  %t16 = fptoui float %position1 to i32
  %t17 = freeze i32 %t16
  %t18 = shl i32 %t17, 2
  %t19 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t20 = bitcast i8 addrspace(4)* %t19 to <4 x i32> addrspace(4)*
  %t21 = load <4 x i32>, <4 x i32> addrspace(4)* %t20, align 16, !invariant.load !0
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 %t12, <4 x i32> %t21, i32 %t18, i32 0, i32 0)
  call void @llvm.amdgcn.exp.f32(i32 9, i32 0, float undef, float undef, float undef, float undef, i1 true, i1 true)
  ret void
}

declare float @llvm.amdgcn.interp.p1(float, i32, i32, i32)
declare float @llvm.amdgcn.interp.p2(float, float, i32, i32, i32)
declare void @llvm.amdgcn.exp.f32(i32, i32, float, float, float, float, i1, i1)
declare void @llvm.amdgcn.raw.buffer.store.i32(i32, <4 x i32>, i32, i32, i32)

!0 = !{}
!1 = !{float 2.5}
