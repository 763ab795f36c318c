; llc -mtriple=amdgcn-- -mcpu=bonaire -O2
; ModuleID = '<stdin>'
source_filename = "<stdin>"
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn-unknown-unknown"

; Function Attrs: nounwind
define amdgpu_ps { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float } @main_prolog(i8 addrspace(4)* inreg %table, i8 addrspace(4)* inreg %push_constants, i32 inreg %primitive_mask, i32 inreg %scratch_offset, <2 x float> %barycentrics0, <2 x float> %barycentrics1, <2 x float> %barycentrics2, <3 x float> %pull_model, <2 x float> %barycentrics3, <2 x float> %barycentrics4, <2 x float> %barycentrics5, float %line_stipple, float %position0, float %position1, float %position2, float %position3, i32 %front_face) #0 {
b0:
  %t0 = fptosi float %position0 to i32
  %t1 = freeze i32 %t0
  %t2 = fptosi float %position1 to i32
  %t3 = freeze i32 %t2
  %t4 = and i32 %t3, 31
  %t5 = shl i32 %t4, 2
  %t6 = getelementptr i8, i8 addrspace(4)* %table, i32 384
  %t7 = bitcast i8 addrspace(4)* %t6 to <4 x i32> addrspace(4)*
  %t8 = load <4 x i32>, <4 x i32> addrspace(4)* %t7, align 16, !invariant.load !0
  %t9 = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %t8, i32 %t5, i32 0) #10
  %t10 = and i32 %t1, 31
  %t11 = lshr i32 %t9, %t10
  %t12 = and i32 %t11, 1
  %t13 = icmp eq i32 %t12, 0
  %t14 = xor i1 %t13, true
  call void @llvm.amdgcn.wqm.demote(i1 %t14)
  %t15 = extractelement <2 x float> %barycentrics1, i32 0
  %t16 = extractelement <2 x float> %barycentrics1, i32 1
  %t17 = extractelement <2 x float> %barycentrics2, i32 0
  %t18 = extractelement <2 x float> %barycentrics2, i32 1
  %t21 = call float @llvm.amdgcn.interp.p1(float %t15, i32 0, i32 0, i32 %primitive_mask)
  %t22 = call float @llvm.amdgcn.interp.p2(float %t21, float %t16, i32 0, i32 0, i32 %primitive_mask)
  %t25 = call float @llvm.amdgcn.interp.p1(float %t15, i32 1, i32 0, i32 %primitive_mask)
  %t26 = call float @llvm.amdgcn.interp.p2(float %t25, float %t16, i32 1, i32 0, i32 %primitive_mask)
  %t29 = call float @llvm.amdgcn.interp.p1(float %t15, i32 2, i32 0, i32 %primitive_mask)
  %t30 = call float @llvm.amdgcn.interp.p2(float %t29, float %t16, i32 2, i32 0, i32 %primitive_mask)
  %t33 = call float @llvm.amdgcn.interp.p1(float %t17, i32 0, i32 1, i32 %primitive_mask)
  %t34 = call float @llvm.amdgcn.interp.p2(float %t33, float %t18, i32 0, i32 1, i32 %primitive_mask)
  %t37 = call float @llvm.amdgcn.interp.p1(float %t17, i32 1, i32 1, i32 %primitive_mask)
  %t38 = call float @llvm.amdgcn.interp.p2(float %t37, float %t18, i32 1, i32 1, i32 %primitive_mask)
  %t41 = call float @llvm.amdgcn.interp.p1(float %t17, i32 2, i32 1, i32 %primitive_mask)
  %t42 = call float @llvm.amdgcn.interp.p2(float %t41, float %t18, i32 2, i32 1, i32 %primitive_mask)
  %t45 = call float @llvm.amdgcn.interp.p1(float %t17, i32 3, i32 1, i32 %primitive_mask)
  %t46 = call float @llvm.amdgcn.interp.p2(float %t45, float %t18, i32 3, i32 1, i32 %primitive_mask)
  %t47 = ptrtoint i8 addrspace(4)* %table to i64
  %t48 = bitcast i64 %t47 to <2 x i32>
  %t49 = extractelement <2 x i32> %t48, i32 0
  %t50 = extractelement <2 x i32> %t48, i32 1
  %t51 = ptrtoint i8 addrspace(4)* %push_constants to i64
  %t52 = bitcast i64 %t51 to <2 x i32>
  %t53 = extractelement <2 x i32> %t52, i32 0
  %t54 = extractelement <2 x i32> %t52, i32 1
  %t55 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float } undef, i32 %t49, 0
  %t56 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float } %t55, i32 %t50, 1
  %t57 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float } %t56, i32 %t53, 2
  %t58 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float } %t57, i32 %t54, 3
  %t59 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float } %t58, i32 %primitive_mask, 4
  %t60 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float } %t59, i32 %scratch_offset, 5
  %t61 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float } %t60, float %t15, 6
  %t62 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float } %t61, float %t16, 7
  %t63 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float } %t62, float %t17, 8
  %t64 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float } %t63, float %t18, 9
  %t65 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float } %t64, float %position0, 10
  %t66 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float } %t65, float %position1, 11
  %t67 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float } %t66, float %t22, 12
  %t68 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float } %t67, float %t26, 13
  %t69 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float } %t68, float %t30, 14
  %t70 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float } %t69, float %t34, 15
  %t71 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float } %t70, float %t38, 16
  %t72 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float } %t71, float %t42, 17
  %t73 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float } %t72, float %t46, 18
  ret { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float, float, float, float, float } %t73
}

; Function Attrs: nounwind
define amdgpu_ps { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float } @main(i8 addrspace(4)* inreg %table, i8 addrspace(4)* inreg %push_constants, i32 inreg %primitive_mask, i32 inreg %scratch_offset, float %argument0, float %argument1, float %argument2, float %argument3, float %argument4, float %argument5, float %argument6, float %argument7, float %argument8, float %argument9, float %argument10, float %argument11, float %argument12) #1 {
b0:
  %t0 = fptoui float %argument5 to i32
  %t1 = freeze i32 %t0
  %t2 = mul i32 %t1, 16
  %t3 = fptoui float %argument4 to i32
  %t4 = freeze i32 %t3
  %t5 = add i32 %t2, %t4
  %t6 = getelementptr i8, i8 addrspace(4)* %push_constants, i32 28
  %t7 = bitcast i8 addrspace(4)* %t6 to i32 addrspace(4)*
  %t8 = load i32, i32 addrspace(4)* %t7, align 4, !invariant.load !0
  %t9 = and i32 %t8, 3
  %t10 = add i32 %t9, 4
  %t11 = shl i32 %t10, 2
  %t13 = bitcast i8 addrspace(4)* %table to <4 x i32> addrspace(4)*
  %t14 = load <4 x i32>, <4 x i32> addrspace(4)* %t13, align 16, !invariant.load !0
  %t15 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t14, i32 %t11, i32 0, i32 0)
  %t16 = fmul float %argument9, 8.000000e+00
  %t17 = fmul float %argument10, 8.000000e+00
  %t18 = fmul float %argument12, 8.000000e+00
  %t19 = fptosi float %t16 to i32
  %t20 = freeze i32 %t19
  %t21 = fptosi float %t17 to i32
  %t22 = freeze i32 %t21
  %t23 = fptosi float %t18 to i32
  %t24 = freeze i32 %t23
  %t25 = fcmp olt float %argument6, -5.000000e-01
  %t26 = fcmp olt float %argument7, -5.000000e-01
  %t27 = fcmp olt float %argument8, -5.000000e-01
  %t28 = select i1 %t25, i32 %t20, i32 %t15
  %t29 = select i1 %t26, i32 %t22, i32 %t15
  %t30 = select i1 %t27, i32 %t24, i32 %t15
  %t31 = call float @llvm.amdgcn.interp.p1(float %argument0, i32 0, i32 2, i32 %primitive_mask)
  %t32 = call float @llvm.amdgcn.interp.p2(float %t31, float %argument1, i32 0, i32 2, i32 %primitive_mask)
  %t33 = and i32 %t29, 63
  %t34 = sub i32 %t33, 7
  %t35 = sitofp i32 %t34 to float
  %t36 = fmul float %argument11, 1.600000e+01
  %t37 = call float @llvm.floor.f32(float %t36)
  %t38 = fmul float %t37, 6.250000e-02
  %t39 = call float @llvm.amdgcn.fract.f32(float %t38)
  %t40 = fneg float %t39
  %t41 = fadd float 1.000000e+00, %t40
  %t42 = fmul float %t32, %t41
  %t43 = fmul float %t35, %t39
  %t44 = fadd float %t42, %t43
  %t45 = bitcast float %argument6 to i32
  %t46 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t45, i32 32768)
  %t47 = bitcast i32 %t46 to float
  %t48 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t45, i32 32853)
  %t49 = bitcast i32 %t48 to float
  %t50 = fsub float %t49, %t47
  %t51 = call float @llvm.amdgcn.wqm.f32(float %t50)
  %t52 = call float @llvm.fabs.f32(float %t51)
  %t56 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t45, i32 32938)
  %t57 = bitcast i32 %t56 to float
  %t58 = fsub float %t57, %t47
  %t59 = call float @llvm.amdgcn.wqm.f32(float %t58)
  %t60 = call float @llvm.fabs.f32(float %t59)
  %t61 = fadd float %t52, %t60
  %t62 = fadd float %t44, %t61
  %t63 = fmul float %t62, 8.000000e+00
  %t64 = call float @llvm.trunc.f32(float %t63)
  %t65 = fmul float %t64, 3.125000e-02
  %t66 = call float @llvm.maxnum.f32(float %t65, float -3.200000e+01)
  %t67 = call float @llvm.minnum.f32(float %t66, float 3.200000e+01)
  %t68 = bitcast float %argument7 to i32
  %t69 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t68, i32 32928)
  %t70 = bitcast i32 %t69 to float
  %t71 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t68, i32 33013)
  %t72 = bitcast i32 %t71 to float
  %t73 = fsub float %t72, %t70
  %t74 = call float @llvm.amdgcn.wqm.f32(float %t73)
  %t75 = bitcast float %argument8 to i32
  %t76 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t75, i32 32928)
  %t77 = bitcast i32 %t76 to float
  %t78 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t75, i32 33013)
  %t79 = bitcast i32 %t78 to float
  %t80 = fsub float %t79, %t77
  %t81 = call float @llvm.amdgcn.wqm.f32(float %t80)
  %t82 = getelementptr i8, i8 addrspace(4)* %push_constants, i32 4
  %t83 = bitcast i8 addrspace(4)* %t82 to i32 addrspace(4)*
  %t84 = load i32, i32 addrspace(4)* %t83, align 4, !invariant.load !0
  %t85 = getelementptr i8, i8 addrspace(4)* %push_constants, i32 8
  %t86 = bitcast i8 addrspace(4)* %t85 to i32 addrspace(4)*
  %t87 = load i32, i32 addrspace(4)* %t86, align 4, !invariant.load !0
  %t88 = getelementptr i8, i8 addrspace(4)* %push_constants, i32 12
  %t89 = bitcast i8 addrspace(4)* %t88 to i32 addrspace(4)*
  %t90 = load i32, i32 addrspace(4)* %t89, align 4, !invariant.load !0
  %t91 = bitcast i32 %t87 to float
  %t92 = fadd float %t91, 6.250000e-02
  %t93 = bitcast i32 %t84 to float
  %t94 = fadd float %t93, 7.812500e-03
  %t95 = bitcast i32 %t90 to float
  %t96 = fadd float %t95, 0x3F50000000000000
  %t97 = call float @llvm.amdgcn.cubesc(float %t92, float %t94, float %t96)
  %t98 = call float @llvm.amdgcn.cubetc(float %t92, float %t94, float %t96)
  %t99 = call float @llvm.amdgcn.cubema(float %t92, float %t94, float %t96)
  %t100 = call float @llvm.amdgcn.cubeid(float %t92, float %t94, float %t96)
  %t101 = call float @llvm.fabs.f32(float %t99)
  %t102 = call float @llvm.amdgcn.rcp.f32(float %t101)
  %t103 = fmul float %t97, %t102
  %t104 = fmul float %t98, %t102
  %t105 = fadd float %t103, 1.500000e+00
  %t106 = fadd float %t104, 1.500000e+00
  %t107 = getelementptr i8, i8 addrspace(4)* %table, i32 32
  %t108 = bitcast i8 addrspace(4)* %t107 to <8 x i32> addrspace(4)*
  %t109 = load <8 x i32>, <8 x i32> addrspace(4)* %t108, align 16, !invariant.load !0
  %t110 = getelementptr i8, i8 addrspace(4)* %table, i32 64
  %t111 = bitcast i8 addrspace(4)* %t110 to <4 x i32> addrspace(4)*
  %t112 = load <4 x i32>, <4 x i32> addrspace(4)* %t111, align 16, !invariant.load !0
  %t113 = call <4 x float> @llvm.amdgcn.image.sample.l.cube.v4f32.f32(i32 15, float %t105, float %t106, float %t100, float 3.000000e+00, <8 x i32> %t109, <4 x i32> %t112, i1 false, i32 0, i32 0)
  %t114 = extractelement <4 x float> %t113, i32 0
  %t116 = extractelement <4 x float> %t113, i32 2
  %t117 = extractelement <4 x float> %t113, i32 3
  %t118 = getelementptr i8, i8 addrspace(4)* %table, i32 144
  %t119 = bitcast i8 addrspace(4)* %t118 to <4 x i32> addrspace(4)*
  %t120 = load <4 x i32>, <4 x i32> addrspace(4)* %t119, align 16, !invariant.load !0
  %t121 = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %t120, i32 16, i32 0) #10
  %t122 = and i32 %t121, 3
  %t123 = add i32 %t122, 3
  %t124 = call i32 @llvm.umin.i32(i32 %t123, i32 7)
  %t125 = call i32 @llvm.amdgcn.readfirstlane(i32 %t124)
  %t126 = mul i32 %t125, 16
  %t127 = add i32 %t126, 80
  %t128 = getelementptr i8, i8 addrspace(4)* %table, i32 %t127
  %t129 = bitcast i8 addrspace(4)* %t128 to <4 x i32> addrspace(4)*
  %t130 = load <4 x i32>, <4 x i32> addrspace(4)* %t129, align 16, !invariant.load !0
  %t131 = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %t130, i32 24, i32 0) #11
  %t132 = and i32 %t131, 1
  %t133 = icmp eq i32 %t132, 1
  br i1 %t133, label %b1, label %b58

b1:                                               ; preds = %b0
  %t134 = and i32 %t30, 1
  %t135 = icmp slt i32 %t134, 1
  %t67.t74 = select i1 %t135, float %t67, float %t74
  %t136 = bitcast float %t67.t74 to i32
  %t137 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t136, i32 32836)
  %t138 = bitcast i32 %t137 to float
  %t139 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t136, i32 33006)
  %t140 = bitcast i32 %t139 to float
  %t141 = fsub float %t140, %t138
  %t142 = call float @llvm.amdgcn.wqm.f32(float %t141)
  %t143 = and i32 %t28, 3
  %t144 = add i32 %t143, 1
  %t153 = insertelement <2 x float> undef, float %t65, i32 0
  %t154 = insertelement <2 x float> %t153, float %t67, i32 1
  %t217 = fmul float %t142, 8.000000e+00
  %t218 = fptosi float %t217 to i32
  %t219 = freeze i32 %t218
  %t220 = and i32 %t219, 3
  %t221 = icmp ne i32 %t220, 0
  %t726 = getelementptr i8, i8 addrspace(4)* %table, i32 368
  %t727 = bitcast i8 addrspace(4)* %t726 to <4 x i32> addrspace(4)*
  %t737 = shl i32 %t5, 4
  %t744 = add i32 %t737, 32
  %t222 = call float @llvm.amdgcn.interp.p1(float %argument2, i32 0, i32 0, i32 %primitive_mask)
  %t223 = call float @llvm.amdgcn.interp.p2(float %t222, float %argument3, i32 0, i32 0, i32 %primitive_mask)
  %t224 = call float @llvm.amdgcn.interp.p1(float %argument2, i32 1, i32 0, i32 %primitive_mask)
  %t225 = call float @llvm.amdgcn.interp.p2(float %t224, float %argument3, i32 1, i32 0, i32 %primitive_mask)
  %t226 = call float @llvm.amdgcn.interp.p1(float %argument2, i32 2, i32 0, i32 %primitive_mask)
  %t227 = call float @llvm.amdgcn.interp.p2(float %t226, float %argument3, i32 2, i32 0, i32 %primitive_mask)
  %t228 = call float @llvm.maxnum.f32(float %t142, float -3.200000e+01)
  %t229 = call float @llvm.minnum.f32(float %t228, float 3.200000e+01)
  %t238 = getelementptr i8, i8 addrspace(4)* %table, i32 128
  %t239 = bitcast i8 addrspace(4)* %t238 to <4 x i32> addrspace(4)*
  %t246 = call float @llvm.fabs.f32(float %t223)
  %t248 = call float @llvm.fabs.f32(float %t227)
  %t249 = call float @llvm.fabs.f32(float %t225)
  %t250 = fmul float %t74, %t246
  %t253 = fmul float %t74, %t248
  %t255 = fmul float %argument6, %t249
  %t257 = fmul float %t81, %t246
  %t260 = fmul float %t81, %t248
  %t269 = fmul float %argument7, %t249
  %t276 = fmul float %argument8, %t249
  %t321 = fmul float %t116, 8.000000e+00
  %t322 = fptosi float %t321 to i32
  %t323 = freeze i32 %t322
  %t324 = and i32 %t323, 3
  %t325 = add i32 %t324, 3
  %t326 = call i32 @llvm.umin.i32(i32 %t325, i32 7)
  %t354 = add i32 %t737, 36
  %t356 = call float @llvm.amdgcn.interp.mov(i32 2, i32 1, i32 3, i32 %primitive_mask)
  %t357 = bitcast float %t356 to i32
  %t358 = or i32 %t357, %t28
  %t369 = fcmp olt float %argument8, 2.500000e-01
  %t444 = getelementptr i8, i8 addrspace(4)* %table, i32 320
  %t445 = bitcast i8 addrspace(4)* %t444 to <8 x i32> addrspace(4)*
  %t447 = getelementptr i8, i8 addrspace(4)* %table, i32 352
  %t448 = bitcast i8 addrspace(4)* %t447 to <4 x i32> addrspace(4)*
  %t458 = fmul float %argument11, 8.000000e+00
  %t459 = call float @llvm.ceil.f32(float %t17)
  %t460 = call float @llvm.ceil.f32(float %t16)
  %t461 = call float @llvm.ceil.f32(float %t458)
  %t462 = fmul float %t459, 1.250000e-01
  %t463 = fmul float %t460, 1.250000e-01
  %t464 = fmul float %t461, 1.250000e-01
  %t465 = fadd float %t462, 6.250000e-02
  %t466 = fadd float %t463, 7.812500e-03
  %t467 = fadd float %t464, 0x3F50000000000000
  %t468 = call float @llvm.amdgcn.cubesc(float %t465, float %t466, float %t467)
  %t469 = call float @llvm.amdgcn.cubetc(float %t465, float %t466, float %t467)
  %t470 = call float @llvm.amdgcn.cubema(float %t465, float %t466, float %t467)
  %t471 = call float @llvm.amdgcn.cubeid(float %t465, float %t466, float %t467)
  %t472 = call float @llvm.fabs.f32(float %t470)
  %t473 = call float @llvm.amdgcn.rcp.f32(float %t472)
  %t474 = fmul float %t468, %t473
  %t475 = fmul float %t469, %t473
  %t476 = fadd float %t474, 1.500000e+00
  %t477 = fadd float %t475, 1.500000e+00
  %t492 = getelementptr i8, i8 addrspace(4)* %push_constants, i32 32
  %t493 = bitcast i8 addrspace(4)* %t492 to i32 addrspace(4)*
  %t498 = getelementptr i8, i8 addrspace(4)* %push_constants, i32 40
  %t499 = bitcast i8 addrspace(4)* %t498 to i32 addrspace(4)*
  %t501 = fmul float %t117, 8.000000e+00
  %t502 = fptosi float %t501 to i32
  %t503 = freeze i32 %t502
  %t533 = add i32 %t737, 40
  %t586 = fmul float %t117, 1.600000e+01
  %t587 = call float @llvm.trunc.f32(float %t586)
  %t588 = fmul float %t587, 6.250000e-02
  %t589 = call float @llvm.maxnum.f32(float %t588, float -8.000000e+00)
  %t590 = call float @llvm.minnum.f32(float %t589, float 8.000000e+00)
  %t593 = getelementptr i8, i8 addrspace(4)* %push_constants, i32 24
  %t594 = bitcast i8 addrspace(4)* %t593 to i32 addrspace(4)*
  %t684 = icmp eq i32 %t143, 1
  %t685 = select i1 %t684, float %t223, float %t229
  %t686 = icmp eq i32 %t143, 2
  %t687 = select i1 %t686, float %argument11, float %t685
  %t688 = icmp eq i32 %t143, 3
  %t689 = select i1 %t688, float %argument11, float %t687
  %t691 = fmul float %t689, 5.000000e-01
  br label %b5

b5:                                               ; preds = %b53, %b1
  %p119 = phi <4 x float> [ zeroinitializer, %b1 ], [ %t797, %b53 ]
  %p123 = phi <4 x float> [ zeroinitializer, %b1 ], [ %t801, %b53 ]
  %p127 = phi <2 x float> [ %t154, %b1 ], [ %t803, %b53 ]
  %p129 = phi i32 [ %t144, %b1 ], [ %t792, %b53 ]
  %t155 = extractelement <4 x float> %p119, i32 0
  %t156 = extractelement <4 x float> %p119, i32 1
  %t157 = extractelement <4 x float> %p119, i32 2
  %t158 = extractelement <4 x float> %p119, i32 3
  %t159 = extractelement <4 x float> %p123, i32 0
  %t160 = extractelement <4 x float> %p123, i32 1
  %t161 = extractelement <4 x float> %p123, i32 2
  %t162 = extractelement <4 x float> %p123, i32 3
  %t163 = extractelement <2 x float> %p127, i32 0
  %t164 = extractelement <2 x float> %p127, i32 1
  %t165 = icmp slt i32 0, %p129
  %t166 = xor i1 %t165, true
  br i1 %t166, label %b6, label %b8

b6:                                               ; preds = %b5
  %t167 = insertelement <4 x float> undef, float %t155, i32 0
  %t168 = insertelement <4 x float> %t167, float %t156, i32 1
  %t169 = insertelement <4 x float> %t168, float %t157, i32 2
  %t170 = insertelement <4 x float> %t169, float %t158, i32 3
  %t171 = insertelement <4 x float> undef, float %t159, i32 0
  %t172 = insertelement <4 x float> %t171, float %t160, i32 1
  %t173 = insertelement <4 x float> %t172, float %t161, i32 2
  %t174 = insertelement <4 x float> %t173, float %t162, i32 3
  br label %b59

b8:                                               ; preds = %b5
  %t175 = bitcast float %t155 to i32
  %t176 = bitcast float %t157 to i32
  %t177 = bitcast float %t158 to i32
  %t178 = insertelement <3 x i32> undef, i32 %t175, i32 0
  %t179 = insertelement <3 x i32> %t178, i32 %t176, i32 1
  %t180 = insertelement <3 x i32> %t179, i32 %t177, i32 2
  %t181 = insertelement <4 x float> undef, float %t159, i32 0
  %t182 = insertelement <4 x float> %t181, float %t160, i32 1
  %t183 = insertelement <4 x float> %t182, float %t161, i32 2
  %t184 = insertelement <4 x float> %t183, float %t162, i32 3
  %t185 = insertelement <2 x float> undef, float %t163, i32 0
  %t186 = insertelement <2 x float> %t185, float %t164, i32 1
  %t200 = add i32 %p129, 6
  %t201 = and i32 %t200, 7
  %t202 = call i32 @llvm.smin.i32(i32 %t201, i32 4)
  %t365 = icmp sge i32 %p129, 2
  %t419 = and i32 %p129, 1
  %t421 = mul i32 %t419, 32
  %t422 = add i32 %t421, 224
  %t423 = getelementptr i8, i8 addrspace(4)* %table, i32 %t422
  %t424 = bitcast i8 addrspace(4)* %t423 to <8 x i32> addrspace(4)*
  %t427 = mul i32 %t419, 16
  %t428 = add i32 %t427, 288
  %t429 = getelementptr i8, i8 addrspace(4)* %table, i32 %t428
  %t430 = bitcast i8 addrspace(4)* %t429 to <4 x i32> addrspace(4)*
  br label %b9

b9:                                               ; preds = %b55, %b8
  %p132 = phi <3 x i32> [ %t180, %b8 ], [ %t775, %b55 ]
  %p135 = phi <4 x float> [ %t184, %b8 ], [ %t779, %b55 ]
  %p139 = phi <2 x float> [ %t186, %b8 ], [ %t781, %b55 ]
  %p142 = phi i1 [ true, %b8 ], [ %p153, %b55 ]
  %p143 = phi i32 [ 0, %b8 ], [ %t196, %b55 ]
  %t187 = extractelement <3 x i32> %p132, i32 0
  %t188 = extractelement <3 x i32> %p132, i32 1
  %t189 = extractelement <3 x i32> %p132, i32 2
  %t190 = extractelement <4 x float> %p135, i32 0
  %t191 = extractelement <4 x float> %p135, i32 1
  %t192 = extractelement <4 x float> %p135, i32 2
  %t193 = extractelement <4 x float> %p135, i32 3
  %t194 = extractelement <2 x float> %p139, i32 0
  %t195 = extractelement <2 x float> %p139, i32 1
  %t196 = add i32 %p143, 1
  %t197 = select i1 %p142, i32 1, i32 0
  %t198 = add i32 %t197, 1
  %t199 = icmp slt i32 %t196, %t198
  %t203 = icmp eq i32 %t196, %t202
  %p153 = select i1 %t199, i1 %t203, i1 %t199
  %t204 = mul i32 %t196, %t29
  %t205 = and i32 %t204, 7
  %t207 = mul i32 %t205, 16
  %t208 = add i32 %t207, 80
  %t209 = getelementptr i8, i8 addrspace(4)* %table, i32 %t208
  %t210 = bitcast i8 addrspace(4)* %t209 to <4 x i32> addrspace(4)*
  %t211 = load <4 x i32>, <4 x i32> addrspace(4)* %t210, align 16, !invariant.load !0
  %t212 = call <4 x float> @llvm.amdgcn.raw.buffer.load.v4f32(<4 x i32> %t211, i32 0, i32 0, i32 0)
  %t213 = extractelement <4 x float> %t212, i32 0
  %t214 = extractelement <4 x float> %t212, i32 1
  %t215 = extractelement <4 x float> %t212, i32 2
  %t216 = extractelement <4 x float> %t212, i32 3
  br i1 %t221, label %b13, label %b51

b13:                                              ; preds = %b9
  %t230 = fmul float %t213, %t223
  %t231 = fmul float %t214, %t223
  %t232 = fmul float %t215, %t225
  %t233 = fmul float %t216, %t227
  %t234 = fadd float %t230, %argument6
  %t235 = fadd float %t231, %argument7
  %t236 = fadd float %t232, %argument6
  %t237 = fadd float %t233, %argument8
  %t240 = load <4 x i32>, <4 x i32> addrspace(4)* %t239, align 16, !invariant.load !0
  %t241 = call <4 x float> @llvm.amdgcn.s.buffer.load.v4f32(<4 x i32> %t240, i32 0, i32 0) #10
  %t242 = extractelement <4 x float> %t241, i32 0
  %t243 = extractelement <4 x float> %t241, i32 1
  %t244 = extractelement <4 x float> %t241, i32 2
  %t245 = extractelement <4 x float> %t241, i32 3
  %t251 = fmul float %t242, %t246
  %t252 = fadd float %t250, %t251
  %t254 = fadd float %t252, %t253
  %t256 = fadd float %t254, %t255
  %t258 = fmul float %t245, %t246
  %t259 = fadd float %t257, %t258
  %t261 = fadd float %t259, %t260
  %t263 = fadd float %t261, %t255
  %t265 = fmul float %t243, %t246
  %t266 = fadd float %t257, %t265
  %t268 = fadd float %t266, %t253
  %t270 = fadd float %t268, %t269
  %t272 = fmul float %t244, %t246
  %t273 = fadd float %t250, %t272
  %t275 = fadd float %t273, %t260
  %t277 = fadd float %t275, %t276
  %t278 = call float @llvm.minnum.f32(float %t234, float %t256)
  %t279 = call float @llvm.minnum.f32(float %t235, float %t263)
  %t280 = call float @llvm.minnum.f32(float %t236, float %t270)
  %t281 = call float @llvm.minnum.f32(float %t237, float %t277)
  %t282 = fmul float %t278, 8.000000e+00
  %t283 = fmul float %t279, 8.000000e+00
  %t284 = fmul float %t280, 8.000000e+00
  %t285 = fmul float %t281, 8.000000e+00
  %t286 = call float @llvm.floor.f32(float %t282)
  %t287 = call float @llvm.floor.f32(float %t283)
  %t288 = call float @llvm.floor.f32(float %t284)
  %t289 = call float @llvm.floor.f32(float %t285)
  %t290 = fmul float %t286, 1.250000e-01
  %t291 = fmul float %t287, 1.250000e-01
  %t292 = fmul float %t288, 1.250000e-01
  %t293 = fmul float %t289, 1.250000e-01
  %t294 = call float @llvm.maxnum.f32(float %t290, float -3.200000e+01)
  %t295 = call float @llvm.minnum.f32(float %t294, float 3.200000e+01)
  %t296 = call float @llvm.maxnum.f32(float %t291, float -3.200000e+01)
  %t297 = call float @llvm.minnum.f32(float %t296, float 3.200000e+01)
  %t298 = call float @llvm.maxnum.f32(float %t292, float -3.200000e+01)
  %t299 = call float @llvm.minnum.f32(float %t298, float 3.200000e+01)
  %t300 = call float @llvm.maxnum.f32(float %t293, float -3.200000e+01)
  %t301 = call float @llvm.minnum.f32(float %t300, float 3.200000e+01)
  br i1 %p153, label %b14, label %b49

b14:                                              ; preds = %b13
  %t302 = insertelement <2 x i32> undef, i32 %t188, i32 0
  %t303 = insertelement <2 x i32> %t302, i32 %t189, i32 1
  %t304 = insertelement <3 x float> undef, float %t191, i32 0
  %t305 = insertelement <3 x float> %t304, float %t192, i32 1
  %t306 = insertelement <3 x float> %t305, float %t194, i32 2
  %t360 = fmul float %t214, 8.000000e+00
  %t361 = fptosi float %t360 to i32
  %t362 = freeze i32 %t361
  %t363 = and i32 %t362, 1
  %t364 = icmp ne i32 %t363, 1
  %t366 = or i1 %t364, %t365
  %t370 = xor i1 %t369, %t366
  br label %b15

b15:                                              ; preds = %b24, %b14
  %p216 = phi <2 x i32> [ %t303, %b14 ], [ %t410, %b24 ]
  %p218 = phi <3 x float> [ %t306, %b14 ], [ %t413, %b24 ]
  %p221 = phi i32 [ 2, %b14 ], [ %t408, %b24 ]
  %t307 = extractelement <2 x i32> %p216, i32 0
  %t308 = extractelement <2 x i32> %p216, i32 1
  %t309 = extractelement <3 x float> %p218, i32 0
  %t310 = extractelement <3 x float> %p218, i32 1
  %t312 = icmp uge i32 %p221, 1
  br i1 true, label %b16, label %b18

b16:                                              ; preds = %b15
  %t311.le = extractelement <3 x float> %p218, i32 2
  %t316 = insertelement <2 x i32> undef, i32 %t307, i32 0
  %t317 = insertelement <2 x i32> %t316, i32 %t308, i32 1
  %t318 = insertelement <3 x float> undef, float %t309, i32 0
  %t319 = insertelement <3 x float> %t318, float %t310, i32 1
  %t320 = insertelement <3 x float> %t319, float %t311.le, i32 2
  %t425 = load <8 x i32>, <8 x i32> addrspace(4)* %t424, align 16, !invariant.load !0
  %t431 = load <4 x i32>, <4 x i32> addrspace(4)* %t430, align 16, !invariant.load !0
  %t432 = call <4 x float> @llvm.amdgcn.image.gather4.lz.2d.v4f32.f32(i32 1, float %t299, float %t297, <8 x i32> %t425, <4 x i32> %t431, i1 false, i32 0, i32 0)
  %t435 = extractelement <4 x float> %t432, i32 2
  %t437 = fadd float %t299, %t435
  %t438 = fneg float %t311.le
  %t439 = fadd float %t223, %t438
  %t441 = fadd float %t227, %t438
  %t442 = fmul float %t439, 1.250000e-01
  %t443 = fmul float %t441, 1.250000e-01
  %t446 = load <8 x i32>, <8 x i32> addrspace(4)* %t445, align 16, !invariant.load !0
  %t449 = load <4 x i32>, <4 x i32> addrspace(4)* %t448, align 16, !invariant.load !0
  %t450 = call <4 x float> @llvm.amdgcn.image.sample.l.2d.v4f32.f32(i32 15, float %t442, float %t443, float 3.000000e+00, <8 x i32> %t446, <4 x i32> %t449, i1 false, i32 0, i32 0)
  %t452 = extractelement <4 x float> %t450, i32 1
  %t455 = fcmp oge float %t452, 5.000000e-01
  %t484 = call <4 x float> @llvm.amdgcn.image.sample.l.cube.v4f32.f32(i32 15, float %t476, float %t477, float %t471, float 2.000000e+00, <8 x i32> %t109, <4 x i32> %t112, i1 false, i32 0, i32 0)
  %t485 = extractelement <4 x float> %t484, i32 0
  %t489 = fmul float %t485, 8.000000e+00
  %t490 = fptosi float %t489 to i32
  %t491 = freeze i32 %t490
  %t494 = load i32, i32 addrspace(4)* %t493, align 4, !invariant.load !0
  %t500 = load i32, i32 addrspace(4)* %t499, align 4, !invariant.load !0
  %t504 = xor i32 %t494, %t503
  %t505 = xor i32 %t500, %t503
  %t511 = call <3 x i32> @llvm.amdgcn.raw.buffer.load.v3i32(<4 x i32> %t14, i32 %t744, i32 0, i32 0)
  %t512 = extractelement <3 x i32> %t511, i32 0
  %t513 = extractelement <3 x i32> %t511, i32 1
  %t514 = extractelement <3 x i32> %t511, i32 2
  %t515 = add i32 %t512, %t491
  %t516 = add i32 %t513, %t504
  %t517 = add i32 %t514, %t505
  %t522 = insertelement <3 x i32> undef, i32 %t515, i32 0
  %t523 = insertelement <3 x i32> %t522, i32 %t516, i32 1
  %t524 = insertelement <3 x i32> %t523, i32 %t517, i32 2
  call void @llvm.amdgcn.raw.buffer.store.v3i32(<3 x i32> %t524, <4 x i32> %t14, i32 %t744, i32 0, i32 0)
  %t526 = fadd float %t195, -2.375000e+00
  %t527 = fadd float %t117, %t297
  %t528 = fcmp olt float %t527, %t526
  br i1 %t528, label %b26, label %b47

b18:                                              ; preds = %b15
  %t327 = call i32 @llvm.amdgcn.readfirstlane(i32 %t326)
  %t328 = mul i32 %t327, 16
  %t329 = add i32 %t328, 80
  %t330 = getelementptr i8, i8 addrspace(4)* %table, i32 %t329
  %t331 = bitcast i8 addrspace(4)* %t330 to <4 x i32> addrspace(4)*
  %t332 = load <4 x i32>, <4 x i32> addrspace(4)* %t331, align 16, !invariant.load !0
  %t333 = call <2 x float> @llvm.amdgcn.s.buffer.load.v2f32(<4 x i32> %t332, i32 0, i32 0) #11
  %t334 = extractelement <2 x float> %t333, i32 0
  %t335 = extractelement <2 x float> %t333, i32 1
  %t336 = mul i32 %p221, 5
  %t337 = and i32 %t336, 3
  %t338 = add i32 %t337, 4
  %t339 = call i32 @llvm.umin.i32(i32 %t338, i32 7)
  %t340 = call i32 @llvm.amdgcn.readfirstlane(i32 %t339)
  %t341 = mul i32 %t340, 16
  %t342 = add i32 %t341, 80
  %t343 = getelementptr i8, i8 addrspace(4)* %table, i32 %t342
  %t344 = bitcast i8 addrspace(4)* %t343 to <4 x i32> addrspace(4)*
  %t345 = load <4 x i32>, <4 x i32> addrspace(4)* %t344, align 16, !invariant.load !0
  %t346 = call <2 x float> @llvm.amdgcn.s.buffer.load.v2f32(<4 x i32> %t345, i32 4, i32 0) #11
  %t347 = extractelement <2 x float> %t346, i32 0
  %t349 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %t345, i32 12, i32 0) #11
  %t355 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t14, i32 %t354, i32 0, i32 0)
  %t359 = add i32 %t355, %t358
  %t367 = fcmp oge float %t335, 2.500000e-01
  %t368 = xor i1 %t367, true
  %t370.t367 = select i1 %t368, i1 %t370, i1 %t367
  br i1 %t370.t367, label %b22, label %b24

b22:                                              ; preds = %b18
  %t371 = fadd float %t347, 6.250000e-02
  %t372 = fadd float %t349, 7.812500e-03
  %t373 = fadd float %t349, 0x3F50000000000000
  %t374 = sitofp i32 %p221 to float
  %t375 = call float @llvm.amdgcn.cubesc(float %t371, float %t372, float %t373)
  %t376 = call float @llvm.amdgcn.cubetc(float %t371, float %t372, float %t373)
  %t377 = call float @llvm.amdgcn.cubema(float %t371, float %t372, float %t373)
  %t378 = call float @llvm.amdgcn.cubeid(float %t371, float %t372, float %t373)
  %t379 = call float @llvm.fabs.f32(float %t377)
  %t380 = call float @llvm.amdgcn.rcp.f32(float %t379)
  %t381 = fmul float %t375, %t380
  %t382 = fmul float %t376, %t380
  %t383 = fadd float %t381, 1.500000e+00
  %t384 = fadd float %t382, 1.500000e+00
  %t391 = call <4 x float> @llvm.amdgcn.image.sample.l.cube.v4f32.f32(i32 15, float %t383, float %t384, float %t378, float %t374, <8 x i32> %t109, <4 x i32> %t112, i1 false, i32 0, i32 0)
  %t393 = extractelement <4 x float> %t391, i32 1
  %t396 = fmul float %t393, 8.000000e+00
  %t397 = fptoui float %t396 to i32
  %t398 = freeze i32 %t397
  %t399 = and i32 %t398, 2
  %t400 = icmp eq i32 %t399, 2
  br label %b24

b24:                                              ; preds = %b18, %b22
  %p279 = phi i1 [ %t400, %b22 ], [ %t366, %b18 ]
  %t401 = mul i32 %t307, 33
  %t402 = mul i32 %t308, 33
  %t403 = select i1 %p279, i32 1, i32 0
  %t404 = add i32 %t401, %t359
  %t405 = add i32 %t402, %t403
  %t406 = fadd float %t309, %t334
  %t407 = fadd float %t310, %t335
  %t408 = sub i32 %p221, 1
  %t409 = insertelement <2 x i32> undef, i32 %t404, i32 0
  %t410 = insertelement <2 x i32> %t409, i32 %t405, i32 1
  %t411 = insertelement <3 x float> undef, float %t406, i32 0
  %t412 = insertelement <3 x float> %t411, float %t407, i32 1
  %t413 = insertelement <3 x float> %t412, float 2.250000e+00, i32 2
  br label %b15

b26:                                              ; preds = %b16
  %t534 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t14, i32 %t533, i32 0, i32 0)
  %t535 = and i32 %t534, 15
  %t536 = sitofp i32 %t535 to float
  %t537 = xor i1 %t455, true
  br i1 %t537, label %b27, label %b28

b27:                                              ; preds = %b26
  %t538 = fmul float %t311.le, 2.625000e+00
  %t539 = fadd float %t538, -2.000000e+00
  %t540 = mul i32 %t187, 33
  %t541 = fmul float %t539, 4.096000e+03
  %t542 = fptosi float %t541 to i32
  %t543 = freeze i32 %t542
  %t544 = add i32 %t540, %t543
  %t545 = bitcast float %t311.le to i32
  %t546 = insertelement <2 x i32> undef, i32 %t544, i32 0
  %t547 = insertelement <2 x i32> %t546, i32 %t545, i32 1
  br label %b29

b28:                                              ; preds = %b26
  %t548 = call float @llvm.trunc.f32(float %t195)
  %t549 = fadd float %t227, %t311.le
  %t550 = fneg float %t549
  %t551 = fadd float %t548, %t550
  %t552 = call float @llvm.amdgcn.fract.f32(float %t551)
  %t553 = fadd float %t311.le, %t552
  %t554 = bitcast float %t553 to i32
  %t555 = insertelement <2 x i32> undef, i32 %t187, i32 0
  %t556 = insertelement <2 x i32> %t555, i32 %t554, i32 1
  br label %b29

b29:                                              ; preds = %b28, %b27
  %p380 = phi <2 x i32> [ %t547, %b27 ], [ %t556, %b28 ]
  %t557 = extractelement <2 x i32> %p380, i32 0
  %t558 = extractelement <2 x i32> %p380, i32 1
  %t563 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t14, i32 16, i32 0, i32 0)
  %t564 = and i32 %t563, 3
  %t565 = shl i32 %t564, 4
  %t568 = load <4 x i32>, <4 x i32> addrspace(4)* %t727, align 16, !invariant.load !0
  %t569 = add i32 %t565, 36
  %t570 = call <2 x float> @llvm.amdgcn.s.buffer.load.v2f32(<4 x i32> %t568, i32 %t569, i32 0) #10
  %t571 = extractelement <2 x float> %t570, i32 0
  %t572 = extractelement <2 x float> %t570, i32 1
  %t573 = add i32 %t565, 44
  %t574 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %t568, i32 %t573, i32 0) #10
  %t575 = call float @llvm.maxnum.f32(float %t574, float %t114)
  %t576 = call float @llvm.maxnum.f32(float %t572, float %t116)
  %t577 = call float @llvm.maxnum.f32(float %t571, float %t117)
  %t580 = fmul float %t437, 8.000000e+00
  %t581 = fptosi float %t580 to i32
  %t582 = freeze i32 %t581
  %t583 = sub i32 %t582, %t28
  %t584 = and i32 %t583, 3
  %t591 = fmul float %t576, %t590
  %t592 = fcmp oge float %t576, 5.000000e-01
  %t605 = fcmp olt float %t577, 0.000000e+00
  %t613 = fmul float %t215, %t142
  %t629 = fmul float %t575, 5.120000e+02
  %t630 = fptosi float %t629 to i32
  %t631 = freeze i32 %t630
  br label %b30

b30:                                              ; preds = %b42, %b29
  %p382 = phi i32 [ %t557, %b29 ], [ %t632, %b42 ]
  %p383 = phi float [ %t195, %b29 ], [ %t628, %b42 ]
  %p384 = phi i32 [ 0, %b29 ], [ %t559, %b42 ]
  %t559 = add i32 %p384, 2
  %t578 = icmp sge i32 %t559, 4
  %t579 = xor i1 %t578, true
  %t585 = icmp slt i32 %t559, %t584
  %spec.select = select i1 %t579, i1 %t585, i1 %t578
  br i1 %spec.select, label %b34, label %b42

b34:                                              ; preds = %b30
  %t114.t577 = select i1 %t592, float %t114, float %t577
  %t595 = load i32, i32 addrspace(4)* %t594, align 4, !invariant.load !0
  %t596 = and i32 %t595, 7
  %t597 = shl i32 %t596, 2
  %t601 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t14, i32 %t597, i32 0, i32 0)
  %t602 = and i32 %t601, 3
  %t603 = icmp uge i32 %t602, 2
  %t604 = xor i1 %t603, true
  %spec.select15 = select i1 %t604, i1 %t605, i1 %t603
  %t606 = select i1 %spec.select15, float %t114.t577, float %t591
  %t607 = call float @llvm.fabs.f32(float %t606)
  %t608 = fneg float %t607
  %t609 = fmul float %t608, 8.192000e+03
  %t610 = fptosi float %t609 to i32
  %t611 = freeze i32 %t610
  %t612 = add i32 %p382, %t611
  br label %b42

b42:                                              ; preds = %b30, %b34
  %p432 = phi i32 [ %t612, %b34 ], [ %p382, %b30 ]
  %t614 = call float @llvm.fabs.f32(float %p383)
  %t615 = fneg float %t614
  %t616 = fmul float %t615, 6.400000e+01
  %t617 = call float @llvm.ceil.f32(float %t616)
  %t618 = fmul float %t617, 1.562500e-02
  %t619 = fmul float %argument6, %t618
  %t620 = fadd float %t619, %t301
  %t621 = fmul float %t620, 5.000000e-01
  %t622 = fadd float %t613, %t621
  %t623 = call float @llvm.amdgcn.fract.f32(float %t622)
  %t624 = fneg float %t623
  %t625 = fadd float %p383, %t624
  %t626 = fmul float %t625, 1.600000e+01
  %t627 = call float @llvm.rint.f32(float %t626)
  %t628 = fmul float %t627, 1.562500e-02
  %t632 = add i32 %p432, %t631
  %t633 = xor i1 %spec.select, true
  br i1 %spec.select, label %b43, label %b30

b43:                                              ; preds = %b42
  %t635 = bitcast float %t628 to i32
  %t636 = insertelement <3 x i32> undef, i32 %t632, i32 0
  %t637 = insertelement <3 x i32> %t636, i32 %t635, i32 1
  %t638 = insertelement <3 x i32> %t637, i32 %t559, i32 2
  %t642 = add i32 %t632, %t559
  %t643 = fadd float %t310, %t536
  %t644 = insertelement <3 x i32> undef, i32 %t642, i32 0
  %t645 = insertelement <3 x i32> %t644, i32 %t558, i32 1
  %t646 = insertelement <3 x i32> %t645, i32 %t635, i32 2
  br label %b48

b47:                                              ; preds = %b16
  %t647 = bitcast float %t311.le to i32
  %t648 = bitcast float %t195 to i32
  %t649 = insertelement <3 x i32> undef, i32 %t187, i32 0
  %t650 = insertelement <3 x i32> %t649, i32 %t647, i32 1
  %t651 = insertelement <3 x i32> %t650, i32 %t648, i32 2
  br label %b48

b48:                                              ; preds = %b47, %b43
  %p462 = phi <3 x i32> [ %t646, %b43 ], [ %t651, %b47 ]
  %p465 = phi float [ %t643, %b43 ], [ %t310, %b47 ]
  %t652 = extractelement <3 x i32> %p462, i32 0
  %t653 = extractelement <3 x i32> %p462, i32 1
  %t654 = extractelement <3 x i32> %p462, i32 2
  %t657 = insertelement <2 x float> undef, float %t309, i32 0
  %t658 = insertelement <2 x float> %t657, float %p465, i32 1
  %t659 = insertelement <3 x i32> undef, i32 %t653, i32 0
  %t660 = insertelement <3 x i32> %t659, i32 %t652, i32 1
  %t661 = insertelement <3 x i32> %t660, i32 %t654, i32 2
  br label %b50

b49:                                              ; preds = %b13
  %t662 = insertelement <2 x i32> undef, i32 %t188, i32 0
  %t663 = insertelement <2 x i32> %t662, i32 %t189, i32 1
  %t664 = insertelement <2 x float> undef, float %t191, i32 0
  %t665 = insertelement <2 x float> %t664, float %t192, i32 1
  %t666 = bitcast float %t194 to i32
  %t667 = bitcast float %t195 to i32
  %t668 = insertelement <3 x i32> undef, i32 %t666, i32 0
  %t669 = insertelement <3 x i32> %t668, i32 %t187, i32 1
  %t670 = insertelement <3 x i32> %t669, i32 %t667, i32 2
  br label %b50

b50:                                              ; preds = %b49, %b48
  %p466 = phi <2 x i32> [ %t317, %b48 ], [ %t663, %b49 ]
  %p468 = phi <2 x float> [ %t658, %b48 ], [ %t665, %b49 ]
  %p470 = phi <3 x i32> [ %t661, %b48 ], [ %t670, %b49 ]
  %t671 = extractelement <2 x i32> %p466, i32 0
  %t672 = extractelement <2 x i32> %p466, i32 1
  %t673 = extractelement <2 x float> %p468, i32 0
  %t674 = extractelement <2 x float> %p468, i32 1
  %t675 = extractelement <3 x i32> %p470, i32 0
  %t676 = extractelement <3 x i32> %p470, i32 1
  %t677 = extractelement <3 x i32> %p470, i32 2
  %t680 = load <4 x i32>, <4 x i32> addrspace(4)* %t727, align 16, !invariant.load !0
  %t681 = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %t680, i32 20, i32 0) #10
  %t682 = and i32 %t681, 1
  %t690 = fmul float %t295, 5.000000e-01
  %t693 = call i32 @llvm.amdgcn.readfirstlane(i32 %t682)
  %t694 = mul i32 %t693, 32
  %t695 = add i32 %t694, 224
  %t696 = getelementptr i8, i8 addrspace(4)* %table, i32 %t695
  %t697 = bitcast i8 addrspace(4)* %t696 to <8 x i32> addrspace(4)*
  %t698 = load <8 x i32>, <8 x i32> addrspace(4)* %t697, align 16, !invariant.load !0
  %t701 = mul i32 %t693, 16
  %t702 = add i32 %t701, 288
  %t703 = getelementptr i8, i8 addrspace(4)* %table, i32 %t702
  %t704 = bitcast i8 addrspace(4)* %t703 to <4 x i32> addrspace(4)*
  %t705 = load <4 x i32>, <4 x i32> addrspace(4)* %t704, align 16, !invariant.load !0
  %t706 = call <4 x float> @llvm.amdgcn.image.gather4.lz.2d.v4f32.f32(i32 8, float %t690, float %t691, <8 x i32> %t698, <4 x i32> %t705, i1 false, i32 0, i32 0)
  %t707 = extractelement <4 x float> %t706, i32 0
  %t708 = extractelement <4 x float> %t706, i32 1
  %t709 = extractelement <4 x float> %t706, i32 2
  %t710 = extractelement <4 x float> %t706, i32 3
  %t711 = fadd float %t190, %t297
  %t712 = fadd float %t711, %t707
  %t713 = fadd float %t673, %t708
  %t714 = fadd float %t674, %t709
  %t715 = fadd float %t193, %t710
  %t716 = insertelement <2 x i32> undef, i32 %t671, i32 0
  %t717 = insertelement <2 x i32> %t716, i32 %t672, i32 1
  %t718 = bitcast i32 %t675 to float
  %t719 = insertelement <3 x float> undef, float %t713, i32 0
  %t720 = insertelement <3 x float> %t719, float %t714, i32 1
  %t721 = insertelement <3 x float> %t720, float %t718, i32 2
  %t722 = bitcast i32 %t677 to float
  %t723 = insertelement <3 x float> undef, float %t722, i32 0
  %t724 = insertelement <3 x float> %t723, float %t712, i32 1
  %t725 = insertelement <3 x float> %t724, float %t715, i32 2
  br label %b52

b51:                                              ; preds = %b9
  %t728 = load <4 x i32>, <4 x i32> addrspace(4)* %t727, align 16, !invariant.load !0
  %t729 = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %t728, i32 128, i32 0) #10
  %t734 = mul i32 %t729, %t729
  %t741 = insertelement <3 x i32> undef, i32 %t734, i32 0
  %t742 = insertelement <3 x i32> %t741, i32 %t734, i32 1
  %t743 = insertelement <3 x i32> %t742, i32 %t734, i32 2
  call void @llvm.amdgcn.raw.buffer.store.v3i32(<3 x i32> %t743, <4 x i32> %t14, i32 %t744, i32 0, i32 0)
  %t745 = insertelement <2 x i32> undef, i32 %t188, i32 0
  %t746 = insertelement <2 x i32> %t745, i32 %t189, i32 1
  %t747 = insertelement <3 x float> undef, float %t191, i32 0
  %t748 = insertelement <3 x float> %t747, float %t192, i32 1
  %t749 = insertelement <3 x float> %t748, float %t194, i32 2
  %t750 = insertelement <3 x float> undef, float %t195, i32 0
  %t751 = insertelement <3 x float> %t750, float %t190, i32 1
  %t752 = insertelement <3 x float> %t751, float %t193, i32 2
  br label %b52

b52:                                              ; preds = %b51, %b50
  %p504 = phi <2 x i32> [ %t717, %b50 ], [ %t746, %b51 ]
  %p506 = phi <3 x float> [ %t721, %b50 ], [ %t749, %b51 ]
  %p509 = phi i32 [ %t676, %b50 ], [ %t187, %b51 ]
  %p510 = phi <3 x float> [ %t725, %b50 ], [ %t752, %b51 ]
  %t753 = extractelement <2 x i32> %p504, i32 0
  %t754 = extractelement <2 x i32> %p504, i32 1
  %t755 = extractelement <3 x float> %p506, i32 0
  %t756 = extractelement <3 x float> %p506, i32 1
  %t757 = extractelement <3 x float> %p506, i32 2
  %t758 = extractelement <3 x float> %p510, i32 0
  %t759 = extractelement <3 x float> %p510, i32 1
  %t760 = extractelement <3 x float> %p510, i32 2
  %t761 = xor i1 %p153, true
  br i1 %t761, label %b53, label %b55

b53:                                              ; preds = %b52
  %t762 = bitcast i32 %p509 to float
  %t763 = bitcast i32 %t753 to float
  %t764 = bitcast i32 %t754 to float
  %t765 = insertelement <4 x float> undef, float %t762, i32 0
  %t766 = insertelement <4 x float> %t765, float %t763, i32 1
  %t767 = insertelement <4 x float> %t766, float %t764, i32 2
  %t768 = insertelement <4 x float> %t767, float %t759, i32 3
  %t769 = insertelement <4 x float> undef, float %t755, i32 0
  %t770 = insertelement <4 x float> %t769, float %t756, i32 1
  %t771 = insertelement <4 x float> %t770, float %t760, i32 2
  %t772 = insertelement <4 x float> %t771, float %t757, i32 3
  %t790 = bitcast float %t156 to i32
  %t791 = add i32 %t790, %t196
  %t792 = sub i32 %p129, 1
  %t793 = bitcast i32 %t791 to float
  %t795 = insertelement <4 x float> %t765, float %t793, i32 1
  %t796 = insertelement <4 x float> %t795, float %t763, i32 2
  %t797 = insertelement <4 x float> %t796, float %t764, i32 3
  %t798 = insertelement <4 x float> undef, float %t759, i32 0
  %t799 = insertelement <4 x float> %t798, float %t755, i32 1
  %t800 = insertelement <4 x float> %t799, float %t756, i32 2
  %t801 = insertelement <4 x float> %t800, float %t760, i32 3
  %t802 = insertelement <2 x float> undef, float %t757, i32 0
  %t803 = insertelement <2 x float> %t802, float %t758, i32 1
  br label %b5

b55:                                              ; preds = %b52
  %t773 = insertelement <3 x i32> undef, i32 %p509, i32 0
  %t774 = insertelement <3 x i32> %t773, i32 %t753, i32 1
  %t775 = insertelement <3 x i32> %t774, i32 %t754, i32 2
  %t776 = insertelement <4 x float> undef, float %t759, i32 0
  %t777 = insertelement <4 x float> %t776, float %t755, i32 1
  %t778 = insertelement <4 x float> %t777, float %t756, i32 2
  %t779 = insertelement <4 x float> %t778, float %t760, i32 3
  %t780 = insertelement <2 x float> undef, float %t757, i32 0
  %t781 = insertelement <2 x float> %t780, float %t758, i32 1
  br label %b9

b58:                                              ; preds = %b0
  br label %b59

b59:                                              ; preds = %b58, %b6
  %p535 = phi <4 x float> [ %t170, %b6 ], [ zeroinitializer, %b58 ]
  %p539 = phi <4 x float> [ %t174, %b6 ], [ zeroinitializer, %b58 ]
  %p543 = phi float [ %t164, %b6 ], [ %t67, %b58 ]
  %t828 = extractelement <4 x float> %p535, i32 0
  %t829 = extractelement <4 x float> %p535, i32 1
  %t830 = extractelement <4 x float> %p535, i32 2
  %t831 = extractelement <4 x float> %p535, i32 3
  %t832 = extractelement <4 x float> %p539, i32 0
  %t833 = extractelement <4 x float> %p539, i32 1
  %t834 = extractelement <4 x float> %p539, i32 2
  %t835 = extractelement <4 x float> %p539, i32 3
  %t836 = ptrtoint i8 addrspace(4)* %table to i64
  %t837 = bitcast i64 %t836 to <2 x i32>
  %t838 = extractelement <2 x i32> %t837, i32 0
  %t839 = extractelement <2 x i32> %t837, i32 1
  %t840 = ptrtoint i8 addrspace(4)* %push_constants to i64
  %t841 = bitcast i64 %t840 to <2 x i32>
  %t842 = extractelement <2 x i32> %t841, i32 0
  %t843 = extractelement <2 x i32> %t841, i32 1
  %t844 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float } undef, i32 %t838, 0
  %t845 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float } %t844, i32 %t839, 1
  %t846 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float } %t845, i32 %t842, 2
  %t847 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float } %t846, i32 %t843, 3
  %t848 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float } %t847, i32 %primitive_mask, 4
  %t849 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float } %t848, i32 %scratch_offset, 5
  %t850 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float } %t849, float %t828, 6
  %t851 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float } %t850, float %t829, 7
  %t852 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float } %t851, float %t830, 8
  %t853 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float } %t852, float %t831, 9
  %t854 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float } %t853, float %t832, 10
  %t855 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float } %t854, float %t833, 11
  %t856 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float } %t855, float %t834, 12
  %t857 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float } %t856, float %t835, 13
  %t858 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float } %t857, float %p543, 14
  ret { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, float } %t858
}

; Function Attrs: nounwind
define amdgpu_ps void @main_epilog(i8 addrspace(4)* inreg %table, i8 addrspace(4)* inreg %push_constants, i32 inreg %primitive_mask, i32 inreg %scratch_offset, float %argument0, float %argument1, float %argument2, float %argument3, float %argument4, float %argument5, float %argument6, float %argument7, float %argument8) #1 {
b0:
  call void @llvm.amdgcn.exp.f32(i32 0, i32 15, float %argument0, float %argument1, float %argument2, float %argument3, i1 false, i1 false)
  call void @llvm.amdgcn.exp.f32(i32 1, i32 15, float %argument4, float %argument5, float %argument6, float %argument7, i1 false, i1 false)
  call void @llvm.amdgcn.exp.f32(i32 2, i32 1, float %argument8, float undef, float undef, float undef, i1 true, i1 true)
  ret void
}

; Function Attrs: nounwind readnone willreturn
declare <2 x float> @llvm.amdgcn.s.buffer.load.v2f32(<4 x i32>, i32, i32 immarg) #2

; Function Attrs: nounwind readonly willreturn
declare <3 x i32> @llvm.amdgcn.raw.buffer.load.v3i32(<4 x i32>, i32, i32, i32 immarg) #3

; Function Attrs: nounwind readonly willreturn
declare <4 x float> @llvm.amdgcn.image.gather4.lz.2d.v4f32.f32(i32 immarg, float, float, <8 x i32>, <4 x i32>, i1 immarg, i32 immarg, i32 immarg) #3

; Function Attrs: nounwind readonly willreturn
declare <4 x float> @llvm.amdgcn.image.sample.l.2d.v4f32.f32(i32 immarg, float, float, float, <8 x i32>, <4 x i32>, i1 immarg, i32 immarg, i32 immarg) #3

; Function Attrs: nounwind readonly willreturn
declare <4 x float> @llvm.amdgcn.image.sample.l.cube.v4f32.f32(i32 immarg, float, float, float, float, <8 x i32>, <4 x i32>, i1 immarg, i32 immarg, i32 immarg) #3

; Function Attrs: nounwind readonly willreturn
declare <4 x float> @llvm.amdgcn.raw.buffer.load.v4f32(<4 x i32>, i32, i32, i32 immarg) #3

; Function Attrs: nounwind readnone willreturn
declare <4 x float> @llvm.amdgcn.s.buffer.load.v4f32(<4 x i32>, i32, i32 immarg) #2

; Function Attrs: nounwind readnone speculatable willreturn
declare float @llvm.amdgcn.cubeid(float, float, float) #4

; Function Attrs: nounwind readnone speculatable willreturn
declare float @llvm.amdgcn.cubema(float, float, float) #4

; Function Attrs: nounwind readnone speculatable willreturn
declare float @llvm.amdgcn.cubesc(float, float, float) #4

; Function Attrs: nounwind readnone speculatable willreturn
declare float @llvm.amdgcn.cubetc(float, float, float) #4

; Function Attrs: nounwind readnone speculatable willreturn
declare float @llvm.amdgcn.fract.f32(float) #4

; Function Attrs: nounwind readnone speculatable willreturn
declare float @llvm.amdgcn.interp.mov(i32 immarg, i32 immarg, i32 immarg, i32) #4

; Function Attrs: nounwind readnone speculatable willreturn
declare float @llvm.amdgcn.interp.p1(float, i32 immarg, i32 immarg, i32) #4

; Function Attrs: nounwind readnone speculatable willreturn
declare float @llvm.amdgcn.interp.p2(float, float, i32 immarg, i32 immarg, i32) #4

; Function Attrs: nounwind readnone speculatable willreturn
declare float @llvm.amdgcn.rcp.f32(float) #4

; Function Attrs: nounwind readnone willreturn
declare float @llvm.amdgcn.s.buffer.load.f32(<4 x i32>, i32, i32 immarg) #2

; Function Attrs: nounwind readnone speculatable willreturn
declare float @llvm.amdgcn.wqm.f32(float) #4

; Function Attrs: nocallback nofree nosync nounwind readnone speculatable willreturn
declare float @llvm.ceil.f32(float) #5

; Function Attrs: nocallback nofree nosync nounwind readnone speculatable willreturn
declare float @llvm.fabs.f32(float) #5

; Function Attrs: nocallback nofree nosync nounwind readnone speculatable willreturn
declare float @llvm.floor.f32(float) #5

; Function Attrs: nocallback nofree nosync nounwind readnone speculatable willreturn
declare float @llvm.maxnum.f32(float, float) #5

; Function Attrs: nocallback nofree nosync nounwind readnone speculatable willreturn
declare float @llvm.minnum.f32(float, float) #5

; Function Attrs: nocallback nofree nosync nounwind readnone speculatable willreturn
declare float @llvm.rint.f32(float) #5

; Function Attrs: nocallback nofree nosync nounwind readnone speculatable willreturn
declare float @llvm.trunc.f32(float) #5

; Function Attrs: convergent nounwind readnone willreturn
declare i32 @llvm.amdgcn.ds.swizzle(i32, i32 immarg) #6

; Function Attrs: nounwind readonly willreturn
declare i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32>, i32, i32, i32 immarg) #3

; Function Attrs: convergent nounwind readnone willreturn
declare i32 @llvm.amdgcn.readfirstlane(i32) #6

; Function Attrs: nounwind readnone willreturn
declare i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32>, i32, i32 immarg) #2

; Function Attrs: nocallback nofree nosync nounwind readnone speculatable willreturn
declare i32 @llvm.smin.i32(i32, i32) #5

; Function Attrs: nocallback nofree nosync nounwind readnone speculatable willreturn
declare i32 @llvm.umin.i32(i32, i32) #5

; Function Attrs: inaccessiblememonly nounwind willreturn writeonly
declare void @llvm.amdgcn.exp.f32(i32 immarg, i32 immarg, float, float, float, float, i1 immarg, i1 immarg) #7

; Function Attrs: nounwind willreturn writeonly
declare void @llvm.amdgcn.raw.buffer.store.v3i32(<3 x i32>, <4 x i32>, i32, i32, i32 immarg) #8

; Function Attrs: inaccessiblememonly nounwind writeonly
declare void @llvm.amdgcn.wqm.demote(i1) #9

attributes #0 = { nounwind "amdgpu-ps-wqm-outputs" "denormal-fp-math-f32"="preserve-sign,preserve-sign" "no-jump-tables"="true" "target-cpu"="bonaire" }
attributes #1 = { nounwind "InitialPSInputAddr"="16777215" "denormal-fp-math-f32"="preserve-sign,preserve-sign" "no-jump-tables"="true" "target-cpu"="bonaire" }
attributes #2 = { nounwind readnone willreturn "target-cpu"="bonaire" }
attributes #3 = { nounwind readonly willreturn "target-cpu"="bonaire" }
attributes #4 = { nounwind readnone speculatable willreturn "target-cpu"="bonaire" }
attributes #5 = { nocallback nofree nosync nounwind readnone speculatable willreturn "target-cpu"="bonaire" }
attributes #6 = { convergent nounwind readnone willreturn "target-cpu"="bonaire" }
attributes #7 = { inaccessiblememonly nounwind willreturn writeonly "target-cpu"="bonaire" }
attributes #8 = { nounwind willreturn writeonly "target-cpu"="bonaire" }
attributes #9 = { inaccessiblememonly nounwind writeonly "target-cpu"="bonaire" }
attributes #10 = { nomerge }
attributes #11 = { convergent }

!0 = !{}
