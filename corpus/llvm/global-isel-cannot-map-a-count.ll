; llc -mtriple=amdgcn-- -mcpu=tonga -O1 -global-isel
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn--"

define amdgpu_ps void @main(i8 addrspace(4)* inreg %table, i8 addrspace(4)* inreg %push_constants, i32 inreg %primitive_mask, <2 x float> %barycentrics0, <2 x float> %barycentrics1, <2 x float> %barycentrics2, <3 x float> %pull_model, <2 x float> %barycentrics3, <2 x float> %barycentrics4, <2 x float> %barycentrics5, float %line_stipple, float %position0, float %position1, float %position2, float %position3, i32 %front_face) nounwind "no-jump-tables"="true" "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
b0:
  %t0 = and i32 32, 3
  %t1 = icmp eq i32 %t0, 1
  %t2 = select i1 %t1, i32 0, i32 32
  %t3 = icmp eq i32 %t0, 2
  %t4 = select i1 %t3, i32 0, i32 %t2
  %t5 = urem i32 %t4, 5
  %t6 = uitofp i32 %t5 to float
  %t7 = fptosi float %t6 to i32
  %t8 = freeze i32 %t7
  %t9 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t10 = bitcast i8 addrspace(4)* %t9 to <4 x i32> addrspace(4)*
  %t11 = load <4 x i32>, <4 x i32> addrspace(4)* %t10, align 16, !invariant.load !0
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 %t8, <4 x i32> %t11, i32 0, i32 0, i32 0)
  call void @llvm.amdgcn.exp.f32(i32 9, i32 0, float undef, float undef, float undef, float undef, i1 true, i1 true)
  ret void
}

declare void @llvm.amdgcn.exp.f32(i32, i32, float, float, float, float, i1, i1)
declare void @llvm.amdgcn.raw.buffer.store.i32(i32, <4 x i32>, i32, i32, i32)

!0 = !{}
!1 = !{float 2.5}
