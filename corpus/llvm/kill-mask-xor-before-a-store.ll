; llc -mtriple=amdgcn-- -mcpu=bonaire -O2
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn--"

define amdgpu_ps void @main(i8 addrspace(4)* inreg %table, i8 addrspace(4)* inreg %push_constants, i32 inreg %primitive_mask, <2 x float> %barycentrics0, <2 x float> %barycentrics1, <2 x float> %barycentrics2, <3 x float> %pull_model, <2 x float> %barycentrics3, <2 x float> %barycentrics4, <2 x float> %barycentrics5, float %line_stipple, float %position0, float %position1, float %position2, float %position3, i32 %front_face) nounwind "no-jump-tables"="true" "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
b0:
  %t0 = call float @llvm.amdgcn.cubesc(float 0x3FF0000000000000, float 0x3FF0000000000000, float 0x3FF0000000000000)
  %t1 = call float @llvm.amdgcn.cubetc(float 0x3FF0000000000000, float 0x3FF0000000000000, float 0x3FF0000000000000)
  %t2 = call float @llvm.amdgcn.cubema(float 0x3FF0000000000000, float 0x3FF0000000000000, float 0x3FF0000000000000)
  %t3 = call float @llvm.amdgcn.cubeid(float 0x3FF0000000000000, float 0x3FF0000000000000, float 0x3FF0000000000000)
  %t4 = call float @llvm.fabs.f32(float %t2)
  %t5 = call float @llvm.amdgcn.rcp.f32(float %t4)
  %t6 = fmul float %t0, %t5
  %t7 = fmul float %t1, %t5
  %t8 = fadd float %t6, 0x3FF8000000000000
  %t9 = fadd float %t7, 0x3FF8000000000000
  %t10 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t11 = bitcast i8 addrspace(4)* %t10 to <8 x i32> addrspace(4)*
  %t12 = load <8 x i32>, <8 x i32> addrspace(4)* %t11, align 16, !invariant.load !0
  %t13 = getelementptr i8, i8 addrspace(4)* %table, i32 32
  %t14 = bitcast i8 addrspace(4)* %t13 to <4 x i32> addrspace(4)*
  %t15 = load <4 x i32>, <4 x i32> addrspace(4)* %t14, align 16, !invariant.load !0
  %t16 = call <4 x float> @llvm.amdgcn.image.sample.cube.v4f32.f32(i32 15, float %t8, float %t9, float %t3, <8 x i32> %t12, <4 x i32> %t15, i1 false, i32 0, i32 0) convergent
  %t17 = extractelement <4 x float> %t16, i32 0
  %t18 = extractelement <4 x float> %t16, i32 1
  %t19 = extractelement <4 x float> %t16, i32 2
  %t20 = extractelement <4 x float> %t16, i32 3
  %t21 = call i1 @llvm.amdgcn.live.mask()
  %t22 = xor i1 %t21, true
  %t23 = extractelement <2 x float> %barycentrics1, i32 0
  %t24 = extractelement <2 x float> %barycentrics1, i32 1
  br i1 %t22, label %b1, label %b2
b1:
  %t25 = fcmp une float %t17, 0x0000000000000000
  br label %b3
b2:
  br label %b3
b3:
  %p25 = phi i1 [ %t25, %b1 ], [ %t22, %b2 ]
  %t26 = select i1 %p25, float 0x3FF0000000000000, float 0x0000000000000000
  %t27 = fptoui float %position1 to i32
  %t28 = freeze i32 %t27
  %t29 = mul i32 %t28, 16
  %t30 = fptoui float %position0 to i32
  %t31 = freeze i32 %t30
  %t32 = add i32 %t29, %t31
  %t33 = shl i32 %t32, 2
  %t34 = getelementptr i8, i8 addrspace(4)* %table, i32 64
  %t35 = bitcast i8 addrspace(4)* %t34 to <4 x i32> addrspace(4)*
  %t36 = load <4 x i32>, <4 x i32> addrspace(4)* %t35, align 16, !invariant.load !0
  call void @llvm.amdgcn.raw.buffer.store.f32(float 0x3FF0000000000000, <4 x i32> %t36, i32 %t33, i32 0, i32 0)
  br label %b4
b4:
  %p36 = phi i32 [ 0, %b3 ], [ %t47, %b7 ]
  %t37 = call float @llvm.amdgcn.interp.p1(float %t23, i32 0, i32 2, i32 %primitive_mask)
  %t38 = call float @llvm.amdgcn.interp.p2(float %t37, float %t24, i32 0, i32 2, i32 %primitive_mask)
  %t39 = fptosi float %t38 to i32
  %t40 = freeze i32 %t39
  %t41 = icmp slt i32 %p36, %t40
  %t42 = xor i1 %t41, true
  br i1 %t42, label %b5, label %b6
b5:
  br label %b8
b6:
  br label %b7
b7:
  %t43 = fptoui float %t17 to i32
  %t44 = freeze i32 %t43
  %t45 = icmp ne i32 %t44, 0
  %t46 = xor i1 %t45, true
  call void @llvm.amdgcn.kill(i1 %t46)
  %t47 = add i32 %p36, 1
  br label %b4
b8:
  %t48 = fptoui float %position1 to i32
  %t49 = freeze i32 %t48
  %t50 = mul i32 %t49, 16
  %t51 = fptoui float %position0 to i32
  %t52 = freeze i32 %t51
  %t53 = add i32 %t50, %t52
  %t54 = shl i32 %t53, 2
  %t55 = getelementptr i8, i8 addrspace(4)* %table, i32 64
  %t56 = bitcast i8 addrspace(4)* %t55 to <4 x i32> addrspace(4)*
  %t57 = load <4 x i32>, <4 x i32> addrspace(4)* %t56, align 16, !invariant.load !0
  call void @llvm.amdgcn.raw.buffer.store.f32(float 0x0000000000000000, <4 x i32> %t57, i32 %t54, i32 0, i32 0)
  call void @llvm.amdgcn.wqm.demote(i1 false)
  %t58 = zext i1 false to i32
  %t59 = call i32 asm sideeffect "; 59", "=v,0"(i32 %t58) convergent
  %t60 = call i32 @llvm.amdgcn.softwqm.i32(i32 %t59)
  %t61 = icmp ne i32 %t60, 0
  %t62 = call i64 @llvm.amdgcn.ballot.i64(i1 %t61)
  call void asm sideeffect "", "s"(i64 %t62)
  %t63 = bitcast i64 %t62 to <2 x i32>
  %t64 = extractelement <2 x i32> %t63, i32 0
  %t65 = extractelement <2 x i32> %t63, i32 1
  call void @llvm.amdgcn.exp.f32(i32 0, i32 1, float %t26, float undef, float undef, float undef, i1 false, i1 false)
  %t66 = bitcast i32 %t64 to float
  %t67 = bitcast i32 %t65 to float
  call void @llvm.amdgcn.exp.f32(i32 1, i32 12, float undef, float undef, float %t66, float %t67, i1 true, i1 true)
  ret void
}

declare <4 x float> @llvm.amdgcn.image.sample.cube.v4f32.f32(i32, float, float, float, <8 x i32>, <4 x i32>, i1, i32, i32)
declare float @llvm.amdgcn.cubeid(float, float, float)
declare float @llvm.amdgcn.cubema(float, float, float)
declare float @llvm.amdgcn.cubesc(float, float, float)
declare float @llvm.amdgcn.cubetc(float, float, float)
declare float @llvm.amdgcn.interp.p1(float, i32, i32, i32)
declare float @llvm.amdgcn.interp.p2(float, float, i32, i32, i32)
declare float @llvm.amdgcn.rcp.f32(float)
declare float @llvm.fabs.f32(float)
declare i1 @llvm.amdgcn.live.mask()
declare i32 @llvm.amdgcn.softwqm.i32(i32)
declare i64 @llvm.amdgcn.ballot.i64(i1)
declare void @llvm.amdgcn.exp.f32(i32, i32, float, float, float, float, i1, i1)
declare void @llvm.amdgcn.kill(i1)
declare void @llvm.amdgcn.raw.buffer.store.f32(float, <4 x i32>, i32, i32, i32)
declare void @llvm.amdgcn.wqm.demote(i1)

!0 = !{}
!1 = !{float 2.5}
