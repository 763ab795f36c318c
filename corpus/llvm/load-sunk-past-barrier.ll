; llc -mtriple=amdgcn-- -mcpu=tonga -O2
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn--"

define amdgpu_cs void @main(i8 addrspace(4)* inreg %table, i8 addrspace(4)* inreg %push_constants, i32 inreg %workgroups0, i32 inreg %workgroups1, i32 inreg %workgroups2, i32 inreg %workgroup0, i32 inreg %workgroup1, i32 inreg %workgroup2, i32 %local_id0, i32 %local_id1, i32 %local_id2) nounwind "no-jump-tables"="true" "denormal-fp-math-f32"="preserve-sign,preserve-sign" "amdgpu-flat-work-group-size"="96,96" {
b0:
  %t0 = mul i32 %workgroup1, %workgroups0
  %t1 = add i32 %t0, %workgroup0
  %t2 = mul i32 %t1, 96
  %t3 = mul i32 0, 1
  %t4 = add i32 %t3, 0
  %t5 = mul i32 %t4, 96
  %t6 = add i32 %t5, %local_id0
  %t7 = add i32 %t2, %t6
  fence syncscope("workgroup") acq_rel
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %t8 = mul i32 %workgroup1, %workgroups0
  %t9 = add i32 %t8, %workgroup0
  %t10 = mul i32 %t9, 96
  %t11 = bitcast i64 -1 to <2 x i32>
  %t12 = extractelement <2 x i32> %t11, i32 0
  %t13 = call i32 @llvm.amdgcn.mbcnt.lo(i32 %t12, i32 0)
  %t14 = extractelement <2 x i32> %t11, i32 1
  %t15 = call i32 @llvm.amdgcn.mbcnt.hi(i32 %t14, i32 %t13)
  %t16 = and i32 %t15, 7
  %t17 = add i32 %t16, 15
  %t18 = add i32 %t10, %t17
  %t19 = shl i32 %t18, 4
  %t20 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t21 = bitcast i8 addrspace(4)* %t20 to <4 x i32> addrspace(4)*
  %t22 = load <4 x i32>, <4 x i32> addrspace(4)* %t21, align 16, !invariant.load !0
  %t23 = add i32 %t19, 16
  %t24 = call <3 x float> @llvm.amdgcn.raw.buffer.load.v3f32(<4 x i32> %t22, i32 %t23, i32 0, i32 1)
  %t25 = extractelement <3 x float> %t24, i32 0
  %t26 = extractelement <3 x float> %t24, i32 1
  %t27 = extractelement <3 x float> %t24, i32 2
  %t28 = fmul float %t25, 0x4020000000000000
  %t29 = fmul float %t26, 0x4020000000000000
  %t30 = fmul float %t27, 0x4020000000000000
  %t31 = fptosi float %t28 to i32
  %t32 = freeze i32 %t31
  %t33 = fptosi float %t29 to i32
  %t34 = freeze i32 %t33
  %t35 = fptosi float %t30 to i32
  %t36 = freeze i32 %t35
  fence syncscope("workgroup") acq_rel
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %t37 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t38 = bitcast i8 addrspace(4)* %t37 to <4 x i32> addrspace(4)*
  %t39 = load <4 x i32>, <4 x i32> addrspace(4)* %t38, align 16, !invariant.load !0
  %t40 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t39, i32 4, i32 0, i32 1)
  %t41 = and i32 %t40, 3
  %t42 = shl i32 %t41, 2
  %t43 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t44 = bitcast i8 addrspace(4)* %t43 to <4 x i32> addrspace(4)*
  %t45 = load <4 x i32>, <4 x i32> addrspace(4)* %t44, align 16, !invariant.load !0
  %t46 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t45, i32 %t42, i32 0, i32 1)
  %t47 = mul i32 11, %t46
  %t48 = icmp sge i32 %t47, 2
  br i1 %t48, label %b1, label %b2
b1:
  %t49 = getelementptr i8, i8 addrspace(4)* %table, i32 16
  %t50 = bitcast i8 addrspace(4)* %t49 to <4 x i32> addrspace(4)*
  %t51 = load <4 x i32>, <4 x i32> addrspace(4)* %t50, align 16, !invariant.load !0
  %t52 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %t51, i32 0, i32 0) nomerge
  %t53 = getelementptr i8, i8 addrspace(4)* %table, i32 32
  %t54 = bitcast i8 addrspace(4)* %t53 to <4 x i32> addrspace(4)*
  %t55 = load <4 x i32>, <4 x i32> addrspace(4)* %t54, align 16, !invariant.load !0
  %t56 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %t55, i32 464, i32 0) nomerge
  %t57 = fadd float %t52, %t56
  br label %b3
b2:
  br label %b3
b3:
  %p63 = phi float [ %t57, %b1 ], [ 0x4000000000000000, %b2 ]
  %t58 = getelementptr i8, i8 addrspace(4)* %push_constants, i32 48
  %t59 = bitcast i8 addrspace(4)* %t58 to i32 addrspace(4)*
  %t60 = load i32, i32 addrspace(4)* %t59, align 4, !invariant.load !0
  %t61 = getelementptr i8, i8 addrspace(4)* %push_constants, i32 52
  %t62 = bitcast i8 addrspace(4)* %t61 to i32 addrspace(4)*
  %t63 = load i32, i32 addrspace(4)* %t62, align 4, !invariant.load !0
  %t64 = bitcast i32 %t63 to float
  %t65 = fmul float %t64, 0x3FF0000000000000
  %t66 = bitcast i32 %t60 to float
  %t67 = fmul float %t66, 0x3FF0000000000000
  %t68 = fmul float %t65, 0x3FC0000000000000
  %t69 = fmul float %t67, 0x3FC0000000000000
  %t70 = getelementptr i8, i8 addrspace(4)* %table, i32 64
  %t71 = bitcast i8 addrspace(4)* %t70 to <8 x i32> addrspace(4)*
  %t72 = load <8 x i32>, <8 x i32> addrspace(4)* %t71, align 16, !invariant.load !0
  %t73 = getelementptr i8, i8 addrspace(4)* %table, i32 96
  %t74 = bitcast i8 addrspace(4)* %t73 to <4 x i32> addrspace(4)*
  %t75 = load <4 x i32>, <4 x i32> addrspace(4)* %t74, align 16, !invariant.load !0
  %t76 = call <4 x float> @llvm.amdgcn.image.gather4.lz.2d.v4f32.f32(i32 4, float %t68, float %t69, <8 x i32> %t72, <4 x i32> %t75, i1 false, i32 0, i32 0)
  %t77 = extractelement <4 x float> %t76, i32 0
  %t78 = extractelement <4 x float> %t76, i32 1
  %t79 = extractelement <4 x float> %t76, i32 2
  %t80 = extractelement <4 x float> %t76, i32 3
  %t81 = mul i32 0, 1
  %t82 = add i32 %t81, 0
  %t83 = mul i32 %t82, 96
  %t84 = add i32 %t83, %local_id0
  %t85 = fmul float 0x4000000000000000, 0x4020000000000000
  %t86 = fmul float %p63, 0x4020000000000000
  %t87 = fptosi float %t85 to i32
  %t88 = freeze i32 %t87
  %t89 = fptosi float %t86 to i32
  %t90 = freeze i32 %t89
  %t91 = fcmp olt float %t77, 0x3FE0000000000000
  %t92 = fcmp olt float %t78, 0x3FE0000000000000
  %t93 = select i1 %t91, i32 %t88, i32 1
  %t94 = select i1 %t92, i32 %t90, i32 1
  %t95 = shl i32 %t84, 3
  %t96 = inttoptr i32 %t95 to i32 addrspace(3)*
  store i32 %t93, i32 addrspace(3)* %t96, align 4
  %t97 = add i32 %t95, 4
  %t98 = inttoptr i32 %t97 to i32 addrspace(3)*
  store i32 %t94, i32 addrspace(3)* %t98, align 4
  %t99 = shl i32 %t7, 4
  %t100 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t101 = bitcast i8 addrspace(4)* %t100 to <4 x i32> addrspace(4)*
  %t102 = load <4 x i32>, <4 x i32> addrspace(4)* %t101, align 16, !invariant.load !0
  %t103 = add i32 %t99, 16
  %t104 = call float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32> %t102, i32 %t103, i32 0, i32 1)
  %t105 = call float @llvm.maxnum.f32(float %t104, float 0xC040000000000000)
  %t106 = call float @llvm.minnum.f32(float %t105, float 0x4040000000000000)
  %t107 = shl i32 %t7, 4
  %t108 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t109 = bitcast i8 addrspace(4)* %t108 to <4 x i32> addrspace(4)*
  %t110 = load <4 x i32>, <4 x i32> addrspace(4)* %t109, align 16, !invariant.load !0
  %t111 = add i32 %t107, 24
  call void @llvm.amdgcn.raw.buffer.store.f32(float %t106, <4 x i32> %t110, i32 %t111, i32 0, i32 1)
  %t112 = getelementptr i8, i8 addrspace(4)* %push_constants, i32 8
  %t113 = bitcast i8 addrspace(4)* %t112 to i32 addrspace(4)*
  %t114 = load i32, i32 addrspace(4)* %t113, align 4, !invariant.load !0
  %t115 = bitcast i32 %t114 to float
  %t116 = fcmp oge float 0x3FD0000000000000, %t115
  br i1 %t116, label %b4, label %b5
b4:
  %t117 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t118 = bitcast i8 addrspace(4)* %t117 to <4 x i32> addrspace(4)*
  %t119 = load <4 x i32>, <4 x i32> addrspace(4)* %t118, align 16, !invariant.load !0
  %t120 = insertelement <3 x i32> undef, i32 0, i32 0
  %t121 = insertelement <3 x i32> %t120, i32 0, i32 1
  %t122 = insertelement <3 x i32> %t121, i32 0, i32 2
  call void @llvm.amdgcn.raw.buffer.store.v3i32(<3 x i32> %t122, <4 x i32> %t119, i32 16, i32 0, i32 1)
  br label %b6
b5:
  br label %b6
b6:
  %t123 = add i32 0, %t32
  %t124 = add i32 0, %t34
  %t125 = add i32 0, %t36
  %t126 = shl i32 %t7, 4
  %t127 = getelementptr i8, i8 addrspace(4)* %table, i32 128
  %t128 = bitcast i8 addrspace(4)* %t127 to <4 x i32> addrspace(4)*
  %t129 = load <4 x i32>, <4 x i32> addrspace(4)* %t128, align 16, !invariant.load !0
  %t130 = insertelement <4 x i32> undef, i32 0, i32 0
  %t131 = insertelement <4 x i32> %t130, i32 %t123, i32 1
  %t132 = insertelement <4 x i32> %t131, i32 %t124, i32 2
  %t133 = insertelement <4 x i32> %t132, i32 %t125, i32 3
  call void @llvm.amdgcn.raw.buffer.store.v4i32(<4 x i32> %t133, <4 x i32> %t129, i32 %t126, i32 0, i32 0)
  ret void
}

declare <3 x float> @llvm.amdgcn.raw.buffer.load.v3f32(<4 x i32>, i32, i32, i32)
declare <4 x float> @llvm.amdgcn.image.gather4.lz.2d.v4f32.f32(i32, float, float, <8 x i32>, <4 x i32>, i1, i32, i32)
declare float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32>, i32, i32, i32)
declare float @llvm.amdgcn.s.buffer.load.f32(<4 x i32>, i32, i32)
declare float @llvm.maxnum.f32(float, float)
declare float @llvm.minnum.f32(float, float)
declare i32 @llvm.amdgcn.mbcnt.hi(i32, i32)
declare i32 @llvm.amdgcn.mbcnt.lo(i32, i32)
declare i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32>, i32, i32, i32)
declare void @llvm.amdgcn.raw.buffer.store.f32(float, <4 x i32>, i32, i32, i32)
declare void @llvm.amdgcn.raw.buffer.store.v3i32(<3 x i32>, <4 x i32>, i32, i32, i32)
declare void @llvm.amdgcn.raw.buffer.store.v4i32(<4 x i32>, <4 x i32>, i32, i32, i32)
declare void @llvm.amdgcn.s.barrier()

!0 = !{}
!1 = !{float 2.5}
