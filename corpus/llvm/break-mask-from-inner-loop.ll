; llc -mtriple=amdgcn-- -mcpu=tonga -O2
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn--"

define amdgpu_ps void @main(i8 addrspace(4)* inreg %table, i8 addrspace(4)* inreg %push_constants, i32 inreg %primitive_mask, <2 x float> %barycentrics0, <2 x float> %barycentrics1, <2 x float> %barycentrics2, <3 x float> %pull_model, <2 x float> %barycentrics3, <2 x float> %barycentrics4, <2 x float> %barycentrics5, float %line_stipple, float %position0, float %position1, float %position2, float %position3, i32 %front_face) nounwind "no-jump-tables"="true" "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
b0:
  br label %b1
b1:
  %p3 = phi i32 [ 0, %b0 ], [ %t12, %b9 ]
  br label %b2
b2:
  %p4 = phi i32 [ %p3, %b1 ], [ %t2, %b5 ]
  %p5 = phi i32 [ 0, %b1 ], [ %t3, %b5 ]
  %t0 = icmp slt i32 %p4, 2
  %t1 = select i1 %t0, i32 1, i32 -1
  %t2 = add i32 %p4, %t1
  %t3 = add i32 %p5, 1
  %t4 = fptosi float %position0 to i32
  %t5 = freeze i32 %t4
  %t6 = and i32 %t5, 1
  %t7 = icmp sge i32 %t6, %t3
  %t8 = xor i1 %t7, true
  br i1 %t8, label %b3, label %b4
b3:
  %t9 = bitcast i32 %t2 to float
  br label %b6
b4:
  br label %b5
b5:
  br label %b2
b6:
  %p17 = phi float [ %t9, %b3 ]
  %p18 = phi i1 [ %t0, %b3 ]
  %t10 = xor i1 %p18, true
  %t11 = xor i1 %t10, true
  br i1 %t11, label %b7, label %b8
b7:
  br label %b10
b8:
  br label %b9
b9:
  %t12 = bitcast float %p17 to i32
  br label %b1
b10:
  %p21 = phi float [ %p17, %b7 ]
  call void @llvm.amdgcn.exp.f32(i32 0, i32 1, float %p21, float undef, float undef, float undef, i1 true, i1 true)
  ret void
}

declare void @llvm.amdgcn.exp.f32(i32, i32, float, float, float, float, i1, i1)

!0 = !{}
!1 = !{float 2.5}
