; llc -mtriple=amdgcn-- -mcpu=tonga -O2
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn--"

define amdgpu_ps void @main(i8 addrspace(4)* inreg %table, i8 addrspace(4)* inreg %push_constants, i32 inreg %primitive_mask, <2 x float> %barycentrics0, <2 x float> %barycentrics1, <2 x float> %barycentrics2, <3 x float> %pull_model, <2 x float> %barycentrics3, <2 x float> %barycentrics4, <2 x float> %barycentrics5, float %line_stipple, float %position0, float %position1, float %position2, float %position3, i32 %front_face) nounwind "no-jump-tables"="true" "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
b0:
  %t0 = getelementptr i8, i8 addrspace(4)* %table, i32 32
  %t1 = bitcast i8 addrspace(4)* %t0 to <8 x i32> addrspace(4)*
  %t2 = load <8 x i32>, <8 x i32> addrspace(4)* %t1, align 16, !invariant.load !0
  %t3 = getelementptr i8, i8 addrspace(4)* %table, i32 144
  %t4 = bitcast i8 addrspace(4)* %t3 to <4 x i32> addrspace(4)*
  %t5 = load <4 x i32>, <4 x i32> addrspace(4)* %t4, align 16, !invariant.load !0
  %t6 = call <4 x float> @llvm.amdgcn.image.sample.2d.v4f32.f32(i32 15, float 0x3FF0000000000000, float 0x3FF0000000000000, <8 x i32> %t2, <4 x i32> %t5, i1 false, i32 0, i32 0) convergent
  %t7 = extractelement <4 x float> %t6, i32 0
  %t8 = extractelement <4 x float> %t6, i32 1
  %t9 = extractelement <4 x float> %t6, i32 2
  %t10 = extractelement <4 x float> %t6, i32 3
  %t11 = fcmp une float %t7, 0x0000000000000000
  %t12 = xor i1 %t11, true
  call void @llvm.amdgcn.kill(i1 %t12)
  %t13 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t14 = bitcast i8 addrspace(4)* %t13 to <8 x i32> addrspace(4)*
  %t15 = load <8 x i32>, <8 x i32> addrspace(4)* %t14, align 16, !invariant.load !0
  %t16 = getelementptr i8, i8 addrspace(4)* %table, i32 128
  %t17 = bitcast i8 addrspace(4)* %t16 to <4 x i32> addrspace(4)*
  %t18 = load <4 x i32>, <4 x i32> addrspace(4)* %t17, align 16, !invariant.load !0
  %t19 = call <4 x float> @llvm.amdgcn.image.sample.l.2d.v4f32.f32(i32 15, float 0x0000000000000000, float 0x0000000000000000, float 0x0000000000000000, <8 x i32> %t15, <4 x i32> %t18, i1 false, i32 0, i32 0)
  %t20 = extractelement <4 x float> %t19, i32 0
  %t21 = extractelement <4 x float> %t19, i32 1
  %t22 = extractelement <4 x float> %t19, i32 2
  %t23 = extractelement <4 x float> %t19, i32 3
  %t24 = getelementptr i8, i8 addrspace(4)* %table, i32 192
  %t25 = bitcast i8 addrspace(4)* %t24 to <8 x i32> addrspace(4)*
  %t26 = load <8 x i32>, <8 x i32> addrspace(4)* %t25, align 16, !invariant.load !0
  %t27 = getelementptr i8, i8 addrspace(4)* %table, i32 224
  %t28 = bitcast i8 addrspace(4)* %t27 to <4 x i32> addrspace(4)*
  %t29 = load <4 x i32>, <4 x i32> addrspace(4)* %t28, align 16, !invariant.load !0
  %t30 = call <4 x float> @llvm.amdgcn.image.sample.l.2d.v4f32.f32(i32 15, float 0x0000000000000000, float 0x0000000000000000, float 0x0000000000000000, <8 x i32> %t26, <4 x i32> %t29, i1 false, i32 0, i32 0)
  %t31 = extractelement <4 x float> %t30, i32 0
  %t32 = extractelement <4 x float> %t30, i32 1
  %t33 = extractelement <4 x float> %t30, i32 2
  %t34 = extractelement <4 x float> %t30, i32 3
  %t35 = fcmp une float %t31, 0x0000000000000000
  %t36 = fcmp une float %t20, 0x0000000000000000
  %t37 = select i1 %t36, i32 1, i32 0
  %t38 = call i32 asm sideeffect "; 38", "=v,0"(i32 %t37) convergent
  %t39 = call i32 @llvm.amdgcn.softwqm.i32(i32 %t38)
  %t40 = call i32 @llvm.amdgcn.set.inactive.i32(i32 %t39, i32 -1)
  %t41 = call i32 @llvm.amdgcn.mov.dpp.i32(i32 %t40, i32 177, i32 15, i32 15, i1 true)
  %t42 = and i32 %t40, %t41
  %t43 = call i32 @llvm.amdgcn.mov.dpp.i32(i32 %t42, i32 78, i32 15, i32 15, i1 true)
  %t44 = and i32 %t42, %t43
  %t45 = call i32 @llvm.amdgcn.update.dpp.i32(i32 -1, i32 %t44, i32 321, i32 15, i32 15, i1 false)
  %t46 = and i32 %t44, %t45
  %t47 = call i32 @llvm.amdgcn.update.dpp.i32(i32 -1, i32 %t46, i32 320, i32 15, i32 15, i1 false)
  %t48 = and i32 %t46, %t47
  %t49 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t48, i32 16415)
  %t50 = and i32 %t48, %t49
  %t51 = call i32 @llvm.amdgcn.readlane(i32 %t50, i32 0)
  %t52 = call i32 @llvm.amdgcn.readlane(i32 %t50, i32 32)
  %t53 = and i32 %t51, %t52
  %t54 = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %t53)
  call void asm sideeffect "", "v"(i32 %t54)
  %t55 = icmp ne i32 %t54, 0
  %t56 = call float @llvm.amdgcn.interp.mov(i32 2, i32 0, i32 2, i32 %primitive_mask)
  %t57 = fptosi float %t56 to i32
  %t58 = freeze i32 %t57
  %t59 = and i32 %t58, 3
  %t60 = call i32 @llvm.umin.i32(i32 %t59, i32 3)
  %t61 = mul i32 %t60, 32
  %t62 = add i32 %t61, 0
  %t63 = getelementptr i8, i8 addrspace(4)* %table, i32 %t62
  %t64 = bitcast i8 addrspace(4)* %t63 to <8 x i32> addrspace(4)*
  %t65 = load <8 x i32>, <8 x i32> addrspace(4)* %t64, align 16, !invariant.load !0
  %t66 = call i32 @llvm.umin.i32(i32 %t59, i32 3)
  %t67 = mul i32 %t66, 16
  %t68 = add i32 %t67, 128
  %t69 = getelementptr i8, i8 addrspace(4)* %table, i32 %t68
  %t70 = bitcast i8 addrspace(4)* %t69 to <4 x i32> addrspace(4)*
  %t71 = load <4 x i32>, <4 x i32> addrspace(4)* %t70, align 16, !invariant.load !0
  %t72 = call <4 x float> @llvm.amdgcn.image.sample.l.2d.v4f32.f32(i32 15, float 0x0000000000000000, float 0x0000000000000000, float 0x0000000000000000, <8 x i32> %t65, <4 x i32> %t71, i1 false, i32 0, i32 0)
  %t73 = extractelement <4 x float> %t72, i32 0
  %t74 = extractelement <4 x float> %t72, i32 1
  %t75 = extractelement <4 x float> %t72, i32 2
  %t76 = extractelement <4 x float> %t72, i32 3
  %t77 = fptosi float %t73 to i32
  %t78 = freeze i32 %t77
  %t79 = getelementptr i8, i8 addrspace(4)* %table, i32 240
  %t80 = bitcast i8 addrspace(4)* %t79 to <4 x i32> addrspace(4)*
  %t81 = load <4 x i32>, <4 x i32> addrspace(4)* %t80, align 16, !invariant.load !0
  %t82 = bitcast float %t21 to i32
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 %t82, <4 x i32> %t81, i32 0, i32 0, i32 0)
  %t83 = call i1 @llvm.amdgcn.live.mask()
  %t84 = xor i1 %t83, true
  br i1 %t84, label %b1, label %b2
b1:
  %t85 = add i32 0, 1
  %t86 = add i32 0, 1
  %t87 = bitcast i32 %t85 to float
  %t88 = bitcast i32 %t86 to float
  br label %b3
b2:
  br label %b3
b3:
  %p29 = phi float [ %t87, %b1 ], [ 0x0000000000000000, %b2 ]
  %p30 = phi float [ %t88, %b1 ], [ 0x0000000000000000, %b2 ]
  %t89 = select i1 %t35, float 0x36A0000000000000, float 0x0000000000000000
  %t90 = select i1 %t55, float 0x36A0000000000000, float 0x0000000000000000
  call void @llvm.amdgcn.exp.f32(i32 0, i32 15, float %p29, float %p30, float 0x0000000000000000, float 0x0000000000000000, i1 false, i1 false)
  call void @llvm.amdgcn.exp.f32(i32 3, i32 15, float %t89, float %t90, float 0x36A0000000000000, float 0x36A0000000000000, i1 false, i1 false)
  %t91 = bitcast i32 %t78 to float
  call void @llvm.amdgcn.exp.f32(i32 4, i32 1, float %t91, float undef, float undef, float undef, i1 true, i1 true)
  ret void
}

declare <4 x float> @llvm.amdgcn.image.sample.2d.v4f32.f32(i32, float, float, <8 x i32>, <4 x i32>, i1, i32, i32)
declare <4 x float> @llvm.amdgcn.image.sample.l.2d.v4f32.f32(i32, float, float, float, <8 x i32>, <4 x i32>, i1, i32, i32)
declare float @llvm.amdgcn.interp.mov(i32, i32, i32, i32)
declare i1 @llvm.amdgcn.live.mask()
declare i32 @llvm.amdgcn.ds.swizzle(i32, i32)
declare i32 @llvm.amdgcn.mov.dpp.i32(i32, i32, i32, i32, i1)
declare i32 @llvm.amdgcn.readlane(i32, i32)
declare i32 @llvm.amdgcn.set.inactive.i32(i32, i32)
declare i32 @llvm.amdgcn.softwqm.i32(i32)
declare i32 @llvm.amdgcn.strict.wwm.i32(i32)
declare i32 @llvm.amdgcn.update.dpp.i32(i32, i32, i32, i32, i32, i1)
declare i32 @llvm.umin.i32(i32, i32)
declare void @llvm.amdgcn.exp.f32(i32, i32, float, float, float, float, i1, i1)
declare void @llvm.amdgcn.kill(i1)
declare void @llvm.amdgcn.raw.buffer.store.i32(i32, <4 x i32>, i32, i32, i32)

!0 = !{}
!1 = !{float 2.5}
