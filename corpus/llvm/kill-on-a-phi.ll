; llc -mtriple=amdgcn-- -mcpu=tonga -O2
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn--"

define amdgpu_ps void @main(i8 addrspace(4)* inreg %table, i8 addrspace(4)* inreg %push_constants, i32 inreg %primitive_mask, <2 x float> %barycentrics0, <2 x float> %barycentrics1, <2 x float> %barycentrics2, <3 x float> %pull_model, <2 x float> %barycentrics3, <2 x float> %barycentrics4, <2 x float> %barycentrics5, float %line_stipple, float %position0, float %position1, float %position2, float %position3, i32 %front_face) nounwind "no-jump-tables"="true" "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
b0:
  br label %b1
b1:
  %p4 = phi i32 [ 0, %b0 ], [ %t11, %b7 ]
  %t0 = fptosi float %position0 to i32
  %t1 = freeze i32 %t0
  %t2 = icmp slt i32 %p4, %t1
  %t3 = xor i1 %t2, true
  br i1 %t3, label %b2, label %b3
b2:
  br label %b8
b3:
  br label %b4
b4:
  %t4 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t5 = bitcast i8 addrspace(4)* %t4 to <4 x i32> addrspace(4)*
  %t6 = load <4 x i32>, <4 x i32> addrspace(4)* %t5, align 16, !invariant.load !0
  %t7 = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %t6, i32 0, i32 0) nomerge
  %t8 = icmp ne i32 %t7, 0
  br i1 %t8, label %b5, label %b6
b5:
  %t9 = fcmp une float %position0, 0x0000000000000000
  br label %b7
b6:
  br label %b7
b7:
  %p12 = phi i1 [ %t9, %b5 ], [ %t8, %b6 ]
  %t10 = xor i1 %p12, true
  call void @llvm.amdgcn.kill(i1 %t10)
  %t11 = add i32 %p4, 1
  br label %b1
b8:
  call void @llvm.amdgcn.exp.f32(i32 9, i32 0, float undef, float undef, float undef, float undef, i1 true, i1 true)
  ret void
}

declare i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32>, i32, i32)
declare void @llvm.amdgcn.exp.f32(i32, i32, float, float, float, float, i1, i1)
declare void @llvm.amdgcn.kill(i1)

!0 = !{}
!1 = !{float 2.5}
