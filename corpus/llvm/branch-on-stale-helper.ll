; llc -mtriple=amdgcn-- -mcpu=tahiti -O2
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn--"

define amdgpu_ps void @main(i8 addrspace(4)* inreg %table, i8 addrspace(4)* inreg %push_constants, i32 inreg %primitive_mask, <2 x float> %barycentrics0, <2 x float> %barycentrics1, <2 x float> %barycentrics2, <3 x float> %pull_model, <2 x float> %barycentrics3, <2 x float> %barycentrics4, <2 x float> %barycentrics5, float %line_stipple, float %position0, float %position1, float %position2, float %position3, i32 %front_face) nounwind "no-jump-tables"="true" "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
b0:
  %t0 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t1 = bitcast i8 addrspace(4)* %t0 to <4 x i32> addrspace(4)*
  %t2 = load <4 x i32>, <4 x i32> addrspace(4)* %t1, align 16, !invariant.load !0
  %t3 = call i32 @llvm.amdgcn.raw.buffer.atomic.add.i32(i32 0, <4 x i32> %t2, i32 32, i32 0, i32 0)
  %t4 = extractelement <2 x float> %barycentrics1, i32 0
  %t5 = extractelement <2 x float> %barycentrics1, i32 1
  %t6 = call float @llvm.amdgcn.interp.p1(float %t4, i32 0, i32 0, i32 %primitive_mask)
  %t7 = call float @llvm.amdgcn.interp.p2(float %t6, float %t5, i32 0, i32 0, i32 %primitive_mask)
  %t8 = bitcast float %t7 to i32
  %t9 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t8, i32 32768)
  %t10 = bitcast i32 %t9 to float
  %t11 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t8, i32 32853)
  %t12 = bitcast i32 %t11 to float
  %t13 = fsub float %t12, %t10
  %t14 = call float @llvm.amdgcn.wqm.f32(float %t13)
  %t15 = fptosi float %t14 to i32
  %t16 = freeze i32 %t15
  %t17 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t18 = bitcast i8 addrspace(4)* %t17 to <4 x i32> addrspace(4)*
  %t19 = load <4 x i32>, <4 x i32> addrspace(4)* %t18, align 16, !invariant.load !0
  %t20 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t19, i32 8, i32 0, i32 0)
  %t21 = and i32 %t20, 7
  %t22 = icmp ne i32 %t21, 0
  br i1 %t22, label %b1, label %b2
b1:
  %t23 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t24 = bitcast i8 addrspace(4)* %t23 to <4 x i32> addrspace(4)*
  %t25 = load <4 x i32>, <4 x i32> addrspace(4)* %t24, align 16, !invariant.load !0
  %t26 = call i32 @llvm.amdgcn.raw.buffer.atomic.xor.i32(i32 0, <4 x i32> %t25, i32 48, i32 0, i32 0)
  br label %b3
b2:
  br label %b3
b3:
  %p15 = phi i32 [ 5, %b1 ], [ %t16, %b2 ]
  %t27 = icmp ne i32 %p15, 0
  br i1 %t27, label %b4, label %b5
b4:
  %t28 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t29 = bitcast i8 addrspace(4)* %t28 to <4 x i32> addrspace(4)*
  %t30 = load <4 x i32>, <4 x i32> addrspace(4)* %t29, align 16, !invariant.load !0
  %t31 = call i32 @llvm.amdgcn.raw.buffer.atomic.add.i32(i32 1, <4 x i32> %t30, i32 32, i32 0, i32 0)
  br label %b6
b5:
  br label %b6
b6:
  call void @llvm.amdgcn.exp.f32(i32 9, i32 0, float undef, float undef, float undef, float undef, i1 true, i1 true)
  ret void
}

declare float @llvm.amdgcn.interp.p1(float, i32, i32, i32)
declare float @llvm.amdgcn.interp.p2(float, float, i32, i32, i32)
declare float @llvm.amdgcn.wqm.f32(float)
declare i32 @llvm.amdgcn.ds.swizzle(i32, i32)
declare i32 @llvm.amdgcn.raw.buffer.atomic.add.i32(i32, <4 x i32>, i32, i32, i32)
declare i32 @llvm.amdgcn.raw.buffer.atomic.xor.i32(i32, <4 x i32>, i32, i32, i32)
declare i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32>, i32, i32, i32)
declare void @llvm.amdgcn.exp.f32(i32, i32, float, float, float, float, i1, i1)

!0 = !{}
!1 = !{float 2.5}
