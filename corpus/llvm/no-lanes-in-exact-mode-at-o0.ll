; llc -mtriple=amdgcn-- -mcpu=gfx900 -O0
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn--"

define amdgpu_ps void @main(i8 addrspace(4)* inreg %table, i8 addrspace(4)* inreg %push_constants, i32 inreg %primitive_mask, <2 x float> %barycentrics0, <2 x float> %barycentrics1, <2 x float> %barycentrics2, <3 x float> %pull_model, <2 x float> %barycentrics3, <2 x float> %barycentrics4, <2 x float> %barycentrics5, float %line_stipple, float %position0, float %position1, float %position2, float %position3, i32 %front_face) nounwind "no-jump-tables"="true" "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
b0:
  %t0 = call i1 @llvm.amdgcn.live.mask()
  %t1 = xor i1 %t0, true
  %t2 = xor i1 %t1, true
  %t3 = extractelement <2 x float> %barycentrics1, i32 0
  %t4 = extractelement <2 x float> %barycentrics1, i32 1
  br i1 %t2, label %b1, label %b2
b1:
  br label %b3
b2:
  %t5 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t6 = bitcast i8 addrspace(4)* %t5 to <4 x i32> addrspace(4)*
  %t7 = load <4 x i32>, <4 x i32> addrspace(4)* %t6, align 16, !invariant.load !0
  %t8 = insertelement <3 x float> undef, float 0x0000000000000000, i32 0
  %t9 = insertelement <3 x float> %t8, float 0x0000000000000000, i32 1
  %t10 = insertelement <3 x float> %t9, float 0x0000000000000000, i32 2
  call void @llvm.amdgcn.raw.buffer.store.v3f32(<3 x float> %t10, <4 x i32> %t7, i32 16, i32 0, i32 0)
  %t11 = getelementptr i8, i8 addrspace(4)* %table, i32 64
  %t12 = bitcast i8 addrspace(4)* %t11 to <4 x i32> addrspace(4)*
  %t13 = load <4 x i32>, <4 x i32> addrspace(4)* %t12, align 16, !invariant.load !0
  %t14 = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %t13, i32 96, i32 0) nomerge
  %t15 = and i32 %t14, 1
  %t16 = call i32 @llvm.umin.i32(i32 %t15, i32 2)
  %t17 = call i32 @llvm.amdgcn.readfirstlane(i32 %t16)
  %t18 = mul i32 %t17, 16
  %t19 = add i32 %t18, 16
  %t20 = getelementptr i8, i8 addrspace(4)* %table, i32 %t19
  %t21 = bitcast i8 addrspace(4)* %t20 to <4 x i32> addrspace(4)*
  %t22 = load <4 x i32>, <4 x i32> addrspace(4)* %t21, align 16, !invariant.load !0
  %t23 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %t22, i32 12, i32 0) convergent
  %t24 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t25 = bitcast i8 addrspace(4)* %t24 to <4 x i32> addrspace(4)*
  %t26 = load <4 x i32>, <4 x i32> addrspace(4)* %t25, align 16, !invariant.load !0
  %t27 = call i32 @llvm.amdgcn.raw.buffer.atomic.add.i32(i32 0, <4 x i32> %t26, i32 0, i32 0, i32 0)
  br label %b3
b3:
  %p14 = phi float [ 0x0000000000000000, %b1 ], [ %t23, %b2 ]
  %t28 = call float @llvm.amdgcn.interp.p1(float %t3, i32 2, i32 1, i32 %primitive_mask)
  %t29 = call float @llvm.amdgcn.interp.p2(float %t28, float %t4, i32 2, i32 1, i32 %primitive_mask)
  %t30 = bitcast float %t29 to i32
  %t31 = call i32 @llvm.amdgcn.mov.dpp.i32(i32 %t30, i32 0, i32 15, i32 15, i1 true)
  %t32 = bitcast i32 %t31 to float
  %t33 = call i32 @llvm.amdgcn.mov.dpp.i32(i32 %t30, i32 85, i32 15, i32 15, i1 true)
  %t34 = bitcast i32 %t33 to float
  %t35 = fsub float %t34, %t32
  %t36 = call float @llvm.amdgcn.wqm.f32(float %t35)
  %t37 = fptoui float %t36 to i32
  %t38 = freeze i32 %t37
  %t39 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t40 = bitcast i8 addrspace(4)* %t39 to <4 x i32> addrspace(4)*
  %t41 = load <4 x i32>, <4 x i32> addrspace(4)* %t40, align 16, !invariant.load !0
  %t42 = call i32 @llvm.amdgcn.raw.buffer.atomic.add.i32(i32 %t38, <4 x i32> %t41, i32 0, i32 0, i32 0)
  call void @llvm.amdgcn.exp.f32(i32 1, i32 2, float undef, float %p14, float undef, float undef, i1 true, i1 true)
  ret void
}

declare float @llvm.amdgcn.interp.p1(float, i32, i32, i32)
declare float @llvm.amdgcn.interp.p2(float, float, i32, i32, i32)
declare float @llvm.amdgcn.s.buffer.load.f32(<4 x i32>, i32, i32)
declare float @llvm.amdgcn.wqm.f32(float)
declare i1 @llvm.amdgcn.live.mask()
declare i32 @llvm.amdgcn.mov.dpp.i32(i32, i32, i32, i32, i1)
declare i32 @llvm.amdgcn.raw.buffer.atomic.add.i32(i32, <4 x i32>, i32, i32, i32)
declare i32 @llvm.amdgcn.readfirstlane(i32)
declare i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32>, i32, i32)
declare i32 @llvm.umin.i32(i32, i32)
declare void @llvm.amdgcn.exp.f32(i32, i32, float, float, float, float, i1, i1)
declare void @llvm.amdgcn.raw.buffer.store.v3f32(<3 x float>, <4 x i32>, i32, i32, i32)

!0 = !{}
!1 = !{float 2.5}
