; llc -mtriple=amdgcn-- -mcpu=tonga -O2
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn--"

define amdgpu_ps void @main(i8 addrspace(4)* inreg %table, i8 addrspace(4)* inreg %push_constants, i32 inreg %primitive_mask, <2 x float> %barycentrics0, <2 x float> %barycentrics1, <2 x float> %barycentrics2, <3 x float> %pull_model, <2 x float> %barycentrics3, <2 x float> %barycentrics4, <2 x float> %barycentrics5, float %line_stipple, float %position0, float %position1, float %position2, float %position3, i32 %front_face) nounwind "no-jump-tables"="true" "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
b0:
  %t0 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t1 = bitcast i8 addrspace(4)* %t0 to <4 x i32> addrspace(4)*
  %t2 = load <4 x i32>, <4 x i32> addrspace(4)* %t1, align 16, !invariant.load !0
  %t3 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %t2, i32 8, i32 0) nomerge
  %t4 = fcmp une float %t3, 0x0000000000000000
  br i1 %t4, label %b1, label %b2
b1:
  br label %b3
b2:
  br label %b3
b3:
  %p6 = phi float [ 0x36A0000000000000, %b1 ], [ 0x0000000000000000, %b2 ]
  %p7 = phi float [ 0x36A0000000000000, %b1 ], [ 0x0000000000000000, %b2 ]
  %p8 = phi i32 [ 1, %b1 ], [ 0, %b2 ]
  %p9 = phi float [ 0x36A0000000000000, %b1 ], [ 0x0000000000000000, %b2 ]
  %t5 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t6 = bitcast i8 addrspace(4)* %t5 to <4 x i32> addrspace(4)*
  %t7 = load <4 x i32>, <4 x i32> addrspace(4)* %t6, align 16, !invariant.load !0
  %t8 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %t7, i32 0, i32 0) nomerge
  %t9 = fcmp une float %t8, 0x0000000000000000
  %t10 = getelementptr i8, i8 addrspace(4)* %table, i32 16
  %t11 = bitcast i8 addrspace(4)* %t10 to <4 x i32> addrspace(4)*
  %t12 = load <4 x i32>, <4 x i32> addrspace(4)* %t11, align 16, !invariant.load !0
  %t13 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %t12, i32 0, i32 0) nomerge
  %t14 = fptoui float %t13 to i32
  %t15 = freeze i32 %t14
  %t16 = sub i32 7, %t15
  %t17 = and i32 %t16, 3
  %t18 = icmp ne i32 %t17, 0
  %t19 = xor i1 %t9, %t18
  %t20 = select i1 %t19, i32 1, i32 0
  %t21 = add i32 %p8, %t20
  %t22 = bitcast i32 %t21 to float
  call void @llvm.amdgcn.exp.f32(i32 1, i32 15, float %p6, float %p7, float %t22, float %p9, i1 true, i1 true)
  ret void
}

declare float @llvm.amdgcn.s.buffer.load.f32(<4 x i32>, i32, i32)
declare void @llvm.amdgcn.exp.f32(i32, i32, float, float, float, float, i1, i1)

!0 = !{}
!1 = !{float 2.5}
