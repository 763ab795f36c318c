; llc -mtriple=amdgcn-- -mcpu=gfx900 -O2
; ModuleID = '<stdin>'
source_filename = "<stdin>"
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn-unknown-unknown"

; Function Attrs: nounwind
define amdgpu_ps void @main(ptr addrspace(4) inreg nocapture readonly %table, ptr addrspace(4) inreg nocapture readnone %push_constants, i32 inreg %primitive_mask, <2 x float> %barycentrics0, <2 x float> %barycentrics1, <2 x float> %barycentrics2, <3 x float> %pull_model, <2 x float> %barycentrics3, <2 x float> %barycentrics4, <2 x float> %barycentrics5, float %line_stipple, float %position0, float %position1, float %position2, float %position3, i32 %front_face) local_unnamed_addr #0 {
b0:
  %t0 = fptoui float %position1 to i32
  %t1 = freeze i32 %t0
  %t2 = shl i32 %t1, 4
  %t3 = fptoui float %position0 to i32
  %t4 = freeze i32 %t3
  %t5 = add i32 %t2, %t4
  %t6 = getelementptr i8, ptr addrspace(4) %table, i64 64
  %t8 = load <4 x i32>, ptr addrspace(4) %t6, align 16, !invariant.load !0
  %t9 = tail call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t8, i32 12, i32 0, i32 0)
  %t10 = and i32 %t9, 3
  %t12 = shl nuw nsw i32 %t10, 4
  %0 = zext nneg i32 %t12 to i64
  %t14 = getelementptr i8, ptr addrspace(4) %table, i64 %0, !amdgpu.uniform !0
  %t16 = load <4 x i32>, ptr addrspace(4) %t14, align 16, !invariant.load !0
  %t17 = tail call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t16, i32 52, i32 0, i32 0)
  %t18 = and i32 %t17, 7
  %t19 = uitofp nneg i32 %t18 to float
  %t20 = getelementptr i8, ptr addrspace(4) %table, i64 80
  %t22 = load <4 x i32>, ptr addrspace(4) %t20, align 16, !invariant.load !0
  %t23 = tail call float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32> %t22, i32 0, i32 0, i32 0)
  %t24 = tail call float @llvm.minnum.f32(float %t19, float %t23)
  %t25 = fcmp olt float %t24, 0.000000e+00
  %t26 = select i1 %t25, float -1.000000e+00, float 0.000000e+00
  %t27 = fcmp ogt float %t24, 0.000000e+00
  %t28 = select i1 %t27, float 1.000000e+00, float %t26
  %t29 = bitcast float %t28 to i32
  %t30 = tail call i32 @llvm.amdgcn.ds.swizzle(i32 %t29, i32 32768)
  %t31 = bitcast i32 %t30 to float
  %t32 = tail call i32 @llvm.amdgcn.ds.swizzle(i32 %t29, i32 32853)
  %t33 = bitcast i32 %t32 to float
  %t34 = fsub float %t33, %t31
  %t35 = tail call float @llvm.amdgcn.wqm.f32(float %t34)
  %t36 = tail call float @llvm.fabs.f32(float %t35)
  %t40 = tail call i32 @llvm.amdgcn.ds.swizzle(i32 %t29, i32 32938)
  %t41 = bitcast i32 %t40 to float
  %t42 = fsub float %t41, %t31
  %t43 = tail call float @llvm.amdgcn.wqm.f32(float %t42)
  %t44 = tail call float @llvm.fabs.f32(float %t43)
  %t45 = fadd nsz float %t36, %t44
  %t46 = tail call float @llvm.amdgcn.fract.f32(float %t45)
  %t50 = tail call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t22, i32 16, i32 0, i32 0)
  %t51 = add i32 %t50, -3
  %t52 = sub i32 3, %t50
  %t53 = tail call i32 @llvm.smax.i32(i32 %t51, i32 %t52)
  %t54 = and i32 %t53, 3
  %1 = tail call i32 @llvm.umin.i32(i32 %t54, i32 2)
  %t57 = shl nuw nsw i32 %1, 4
  %2 = zext nneg i32 %t57 to i64
  %3 = getelementptr i8, ptr addrspace(4) %table, i64 %2
  %t59 = getelementptr i8, ptr addrspace(4) %3, i64 96
  %t61 = load <4 x i32>, ptr addrspace(4) %t59, align 16, !invariant.load !0
  %t62 = tail call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t61, i32 12, i32 0, i32 0)
  %t63 = and i32 %t62, 15
  %t64 = uitofp nneg i32 %t63 to float
  %t69 = fmul nsz float %t23, %t64
  %t70 = getelementptr i8, ptr addrspace(4) %table, i64 96
  %t72 = load <4 x i32>, ptr addrspace(4) %t70, align 16, !invariant.load !0
  %t73 = tail call float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32> %t72, i32 0, i32 0, i32 0)
  %t74 = fmul nsz float %t73, 8.000000e+00
  %t75 = fptosi float %t74 to i32
  %t76 = freeze i32 %t75
  %t77 = urem i32 %t76, 3
  %t79 = shl nuw nsw i32 %t77, 4
  %4 = zext nneg i32 %t79 to i64
  %5 = getelementptr i8, ptr addrspace(4) %table, i64 %4
  %t81 = getelementptr i8, ptr addrspace(4) %5, i64 96
  %t83 = load <4 x i32>, ptr addrspace(4) %t81, align 16, !invariant.load !0
  %t84 = tail call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t83, i32 12, i32 0, i32 0)
  %t90 = shl nuw nsw i32 %t10, 2
  %t94 = tail call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t8, i32 %t90, i32 0, i32 0)
  %t95 = mul i32 %t94, %t84
  %t96 = urem i32 %t95, 3
  %t98 = shl nuw nsw i32 %t96, 4
  %6 = zext nneg i32 %t98 to i64
  %7 = getelementptr i8, ptr addrspace(4) %table, i64 %6
  %t100 = getelementptr i8, ptr addrspace(4) %7, i64 96
  %t102 = load <4 x i32>, ptr addrspace(4) %t100, align 16, !invariant.load !0
  %t103 = tail call float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32> %t102, i32 0, i32 0, i32 0)
  %t104 = fmul nsz float %t103, 2.500000e-01
  %t106 = getelementptr i8, ptr addrspace(4) %table, i64 160
  %t108 = load <8 x i32>, ptr addrspace(4) %t106, align 16, !invariant.load !0
  %t109 = getelementptr i8, ptr addrspace(4) %table, i64 192
  %t111 = load <4 x i32>, ptr addrspace(4) %t109, align 16, !invariant.load !0
  %t112 = tail call float @llvm.amdgcn.image.sample.2d.f32.f32(i32 4, float %t104, float %t104, <8 x i32> %t108, <4 x i32> %t111, i1 false, i32 0, i32 0)
  %t117 = bitcast float %t112 to i32
  %t118 = shl i32 %t117, 4
  %t120 = and i32 %t118, 16
  %t121 = or disjoint i32 %t120, 96
  %8 = zext nneg i32 %t121 to i64
  %t122 = getelementptr i8, ptr addrspace(4) %table, i64 %8, !amdgpu.uniform !0
  %t124 = load <4 x i32>, ptr addrspace(4) %t122, align 16, !invariant.load !0
  %t125 = tail call float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32> %t124, i32 0, i32 0, i32 0)
  %t126 = fadd nsz float %t69, %t125
  %t135 = fadd nsz float %t23, %t23
  %t136 = tail call float @llvm.maxnum.f32(float %t126, float %t135)
  %t137 = extractelement <2 x float> %barycentrics0, i64 0
  %t145 = extractelement <2 x float> %barycentrics1, i64 0
  %t266 = tail call float @llvm.amdgcn.fract.f32(float %t46)
  %t345 = shl i32 %t5, 2
  %t373.not = icmp eq i32 %front_face, 0
  %t374 = select i1 %t373.not, float 0.000000e+00, float 1.000000e+00
  %t375 = tail call float @llvm.maxnum.f32(float %t374, float 7.500000e-01)
  br label %b1

b1:                                               ; preds = %b9, %b0
  %p111 = phi float [ %t136, %b0 ], [ %t401, %b9 ]
  %p112 = phi i32 [ 0, %b0 ], [ %t163, %b9 ]
  %t163 = add nuw nsw i32 %p112, 1
  %t167 = tail call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t8, i32 8, i32 0, i32 0)
  %t168 = urem i32 %t167, 3
  %t170 = tail call i32 @llvm.amdgcn.readfirstlane.i32(i32 %t168)
  %t171 = shl i32 %t170, 4
  %t172 = add i32 %t171, 96
  %9 = sext i32 %t172 to i64
  %t173 = getelementptr i8, ptr addrspace(4) %table, i64 %9
  %t175 = load <4 x i32>, ptr addrspace(4) %t173, align 16, !invariant.load !0
  %t176 = tail call float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32> %t175, i32 0, i32 0, i32 0)
  %t180 = tail call float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32> %t22, i32 0, i32 0, i32 0)
  %t181 = fmul nsz float %t180, 1.250000e-01
  %t186 = tail call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t22, i32 16, i32 0, i32 0)
  %t187 = shl i32 %t186, 2
  %t188 = and i32 %t187, 12
  %t192 = tail call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t8, i32 %t188, i32 0, i32 0)
  %t193 = and i32 %t192, 63
  %t194 = uitofp nneg i32 %t193 to float
  %t195 = fmul nsz float %t194, 6.250000e-02
  %t197 = tail call float @llvm.amdgcn.fract.f32(float %t195)
  %t199 = fmul nsz float %t197, 1.250000e-01
  %t205 = fmul nsz float %t180, 2.500000e-01
  %t213 = tail call float @llvm.amdgcn.image.sample.d.2d.f32.f32.f32(i32 4, float %t199, float %t199, float %t205, float %t205, float %t181, float %t181, <8 x i32> %t108, <4 x i32> %t111, i1 false, i32 0, i32 0)
  %t218 = bitcast float %t213 to i32
  %t219 = and i32 %t218, 3
  %10 = tail call i32 @llvm.umin.i32(i32 %t219, i32 2)
  %t222 = tail call i32 @llvm.amdgcn.readfirstlane.i32(i32 %10)
  %t223 = shl i32 %t222, 4
  %t224 = add i32 %t223, 96
  %11 = sext i32 %t224 to i64
  %t225 = getelementptr i8, ptr addrspace(4) %table, i64 %11
  %t227 = load <4 x i32>, ptr addrspace(4) %t225, align 16, !invariant.load !0
  %t228 = tail call float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32> %t227, i32 0, i32 0, i32 0)
  %t229 = fmul nsz float %t228, 8.000000e+00
  %t230 = fptosi float %t229 to i32
  %t231 = freeze i32 %t230
  %t233 = and i32 %t231, 3
  %t235 = tail call i32 @llvm.amdgcn.readfirstlane.i32(i32 %t233)
  %t236 = shl i32 %t235, 4
  %12 = sext i32 %t236 to i64
  %t238 = getelementptr i8, ptr addrspace(4) %table, i64 %12
  %t240 = load <4 x i32>, ptr addrspace(4) %t238, align 16, !invariant.load !0
  %t241 = tail call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t240, i32 44, i32 0, i32 0)
  %t242 = add i32 %t241, 3
  %t243 = and i32 %t242, 3
  %t245 = tail call i32 @llvm.amdgcn.readfirstlane.i32(i32 %t243)
  %t246 = shl i32 %t245, 4
  %13 = sext i32 %t246 to i64
  %t248 = getelementptr i8, ptr addrspace(4) %table, i64 %13
  %t250 = load <4 x i32>, ptr addrspace(4) %t248, align 16, !invariant.load !0
  %t251 = tail call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t250, i32 36, i32 0, i32 0)
  %t252 = and i32 %t251, 7
  %t253 = uitofp nneg i32 %t252 to float
  %t254 = fmul nsz float %t253, 2.500000e-01
  %t255 = fmul nsz float %t176, %t254
  %t259 = tail call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t22, i32 24, i32 0, i32 0)
  %t260 = and i32 %t259, 7
  %t261 = uitofp nneg i32 %t260 to float
  %t263 = fmul float %t261, 2.500000e-01
  %14 = fsub nsz float %t255, %t263
  %t267 = uitofp nneg i32 %t163 to float
  %t270 = fmul float %t267, -2.500000e-01
  %t272 = fsub nsz float %t270, %t46
  %t273 = tail call float @llvm.fabs.f32(float %t272)
  %t275 = fmul nsz float %t273, -8.000000e+00
  %t276 = tail call float @llvm.trunc.f32(float %t275)
  %t277 = fmul nsz float %t276, 1.250000e-01
  %t290 = fmul nsz float %t180, 8.000000e+00
  %t291 = fptosi float %t290 to i32
  %t292 = freeze i32 %t291
  %t296 = tail call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t8, i32 4, i32 0, i32 0)
  %t297 = or i32 %t296, %t292
  %t298 = and i32 %t297, 3
  %t327 = and i32 %t259, 3
  %15 = tail call i32 @llvm.umin.i32(i32 %t327, i32 2)
  br label %b2

b2:                                               ; preds = %b2, %b1
  %p172 = phi float [ %14, %b1 ], [ %t285, %b2 ]
  %p173 = phi i32 [ 0, %b1 ], [ %t265, %b2 ]
  %t265 = add nuw nsw i32 %p173, 1
  %t281 = fcmp one float %p172, 0.000000e+00
  %t282 = select i1 %t281, float 1.000000e+00, float 0.000000e+00
  %t283 = tail call float @llvm.fma.f32(float %t266, float %t277, float %t282)
  %t284 = tail call float @llvm.trunc.f32(float %t283)
  %t285 = fmul nsz float %t284, 2.500000e-01
  %t300 = tail call i32 @llvm.amdgcn.readfirstlane.i32(i32 %t298)
  %t301 = shl i32 %t300, 4
  %16 = sext i32 %t301 to i64
  %t303 = getelementptr i8, ptr addrspace(4) %table, i64 %16
  %t305 = load <4 x i32>, ptr addrspace(4) %t303, align 16, !invariant.load !0
  %t306 = tail call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t305, i32 44, i32 0, i32 0)
  %17 = trunc i32 %t306 to i8
  %t308.lhs.trunc = and i8 %17, 11
  %t3087 = urem i8 %t308.lhs.trunc, 3
  %t308.zext = zext nneg i8 %t3087 to i32
  %t316 = tail call i32 @llvm.amdgcn.readfirstlane.i32(i32 %t308.zext)
  %t317 = shl i32 %t316, 4
  %t318 = add i32 %t317, 96
  %18 = sext i32 %t318 to i64
  %t319 = getelementptr i8, ptr addrspace(4) %table, i64 %18
  %t321 = load <4 x i32>, ptr addrspace(4) %t319, align 16, !invariant.load !0
  %t322 = tail call float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32> %t321, i32 0, i32 0, i32 0)
  %t330 = tail call i32 @llvm.amdgcn.readfirstlane.i32(i32 %15)
  %t331 = shl i32 %t330, 4
  %t332 = add i32 %t331, 96
  %19 = sext i32 %t332 to i64
  %t333 = getelementptr i8, ptr addrspace(4) %table, i64 %19
  %t335 = load <4 x i32>, ptr addrspace(4) %t333, align 16, !invariant.load !0
  %t336 = tail call float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32> %t335, i32 0, i32 0, i32 0)
  %t337 = fcmp olt float %t336, %t322
  %t338 = icmp ugt i32 %p173, 1
  %or.cond = select i1 %t337, i1 true, i1 %t338
  br i1 %or.cond, label %b9, label %b2

b9:                                               ; preds = %b2
  %t340 = and i32 %t265, 1
  %t341 = fmul nsz float %p111, 8.000000e+00
  %t342 = fptosi float %t341 to i32
  %t343 = freeze i32 %t342
  %t344 = xor i32 %t265, %t343
  %t347 = tail call i32 @llvm.amdgcn.readfirstlane.i32(i32 %t340)
  %t348 = shl i32 %t347, 4
  %t349 = add i32 %t348, 208
  %20 = sext i32 %t349 to i64
  %t350 = getelementptr i8, ptr addrspace(4) %table, i64 %20
  %t352 = load <4 x i32>, ptr addrspace(4) %t350, align 16, !invariant.load !0
  %t353 = tail call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t352, i32 %t345, i32 0, i32 0)
  %t354 = add i32 %t353, %t344
  tail call void @llvm.amdgcn.raw.buffer.store.i32(i32 %t354, <4 x i32> %t352, i32 %t345, i32 0, i32 0)
  %t369 = fneg float %t285
  %t371 = tail call float @llvm.amdgcn.fract.f32(float %t369)
  %t372 = fmul nsz float %t371, 1.600000e+01
  %t376 = fmul nsz float %t375, %t372
  %t380 = tail call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t22, i32 28, i32 0, i32 0)
  %t381 = and i32 %t380, 3
  %21 = tail call i32 @llvm.umin.i32(i32 %t381, i32 2)
  %t384 = tail call i32 @llvm.amdgcn.readfirstlane.i32(i32 %21)
  %t385 = shl i32 %t384, 4
  %t386 = add i32 %t385, 96
  %22 = sext i32 %t386 to i64
  %t387 = getelementptr i8, ptr addrspace(4) %table, i64 %22
  %t389 = load <4 x i32>, ptr addrspace(4) %t387, align 16, !invariant.load !0
  %t390 = tail call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t389, i32 12, i32 0, i32 0)
  %t391 = and i32 %t390, 2
  %t392.not = icmp eq i32 %t391, 0
  %p111.neg = fneg float %p111
  %t394 = select i1 %t392.not, float %p111.neg, float -0.000000e+00
  %t395 = fadd nsz float %t376, %t394
  %t396 = fmul nsz float %t395, 6.400000e+01
  %t397 = tail call float @llvm.trunc.f32(float %t396)
  %t398 = fmul nsz float %t397, 1.562500e-02
  %t399 = tail call float @llvm.maxnum.f32(float %t398, float -4.000000e+00)
  %t400 = tail call float @llvm.minnum.f32(float %t399, float 4.000000e+00)
  %t401 = fadd nsz float %p111, %t400
  %exitcond = icmp eq i32 %t163, 4
  br i1 %exitcond, label %b14.preheader, label %b1

b14.preheader:                                    ; preds = %b9
  %t138 = extractelement <2 x float> %barycentrics0, i64 1
  %t146 = extractelement <2 x float> %barycentrics1, i64 1
  %t408 = fmul nsz float %t401, 5.000000e-01
  %t416 = tail call <4 x float> @llvm.amdgcn.image.gather4.lz.2d.v4f32.f32(i32 1, float %t408, float %t408, <8 x i32> %t108, <4 x i32> %t111, i1 false, i32 0, i32 0)
  %bc = bitcast <4 x float> %t416 to <4 x i32>
  %t421 = extractelement <4 x i32> %bc, i64 2
  %t422 = and i32 %t421, 3
  %t423 = icmp eq i32 %t422, 3
  %t424 = tail call float @llvm.amdgcn.interp.p1(float %t137, i32 1, i32 1, i32 %primitive_mask)
  %t425 = tail call float @llvm.amdgcn.interp.p2(float %t424, float %t138, i32 1, i32 1, i32 %primitive_mask)
  %t426 = tail call float @llvm.amdgcn.interp.p1(float %t137, i32 2, i32 1, i32 %primitive_mask)
  %t427 = tail call float @llvm.amdgcn.interp.p2(float %t426, float %t138, i32 2, i32 1, i32 %primitive_mask)
  %t428 = fmul nsz float %t427, 8.000000e+00
  %t429 = fmul nsz float %t425, 8.000000e+00
  %t430 = fptosi float %t428 to i32
  %t431 = freeze i32 %t430
  %t432 = fptosi float %t429 to i32
  %t433 = freeze i32 %t432
  %t434 = and i32 %t431, 63
  %t435 = and i32 %t433, 63
  %t436 = uitofp nneg i32 %t434 to float
  %t437 = uitofp nneg i32 %t435 to float
  %t438 = fmul nsz float %t436, 2.500000e-01
  %t439 = fmul nsz float %t437, 2.500000e-01
  %t440 = fmul nsz float %t438, 1.250000e-01
  %t441 = fmul nsz float %t439, 1.250000e-01
  %t444 = tail call float @llvm.amdgcn.interp.p1(float %t137, i32 0, i32 1, i32 %primitive_mask)
  %t445 = tail call float @llvm.amdgcn.interp.p2(float %t444, float %t138, i32 0, i32 1, i32 %primitive_mask)
  %t450 = tail call float @llvm.amdgcn.interp.p1(float %t145, i32 1, i32 0, i32 %primitive_mask)
  %t451 = tail call float @llvm.amdgcn.interp.p2(float %t450, float %t146, i32 1, i32 0, i32 %primitive_mask)
  %t452 = tail call float @llvm.amdgcn.interp.p1(float %t145, i32 2, i32 0, i32 %primitive_mask)
  %t453 = tail call float @llvm.amdgcn.interp.p2(float %t452, float %t146, i32 2, i32 0, i32 %primitive_mask)
  %t472 = tail call float @llvm.maxnum.f32(float %t427, float 0.000000e+00)
  %t473 = tail call float @llvm.maxnum.f32(float %t425, float 0.000000e+00)
  %t474 = fmul nsz float %t472, 3.200000e+01
  %t475 = fmul nsz float %t473, 3.200000e+01
  %t476 = tail call float @llvm.trunc.f32(float %t474)
  %t477 = tail call float @llvm.trunc.f32(float %t475)
  %t478 = fmul nsz float %t476, 1.562500e-02
  %t479 = fmul nsz float %t477, 1.562500e-02
  %t480 = tail call float @llvm.amdgcn.fract.f32(float %t478)
  %t481 = tail call float @llvm.amdgcn.fract.f32(float %t479)
  %t482 = fmul nsz float %t480, 1.250000e-01
  %t483 = fmul nsz float %t481, 1.250000e-01
  br i1 %t423, label %b15, label %b17

b15:                                              ; preds = %b14.preheader
  %t448 = fmul nsz float %t445, 0.000000e+00
  %t449 = fmul nsz float %t427, 0.000000e+00
  %t455 = fsub nsz float %t448, %t453
  %t457 = fsub nsz float %t449, %t451
  %t458 = fmul nsz float %t455, 6.400000e+01
  %t459 = fmul nsz float %t457, 6.400000e+01
  %t460 = tail call float @llvm.floor.f32(float %t458)
  %t461 = tail call float @llvm.floor.f32(float %t459)
  %t462 = fmul nsz float %t460, 1.562500e-02
  %t463 = fmul nsz float %t461, 1.562500e-02
  %t464 = tail call float @llvm.amdgcn.fract.f32(float %t462)
  %t465 = tail call float @llvm.amdgcn.fract.f32(float %t463)
  %t466 = fmul nsz float %t464, 2.500000e-01
  %t467 = fmul nsz float %t465, 2.500000e-01
  %t490 = tail call <2 x float> @llvm.amdgcn.image.sample.d.2d.v2f32.f32.f32(i32 10, float %t466, float %t467, float %t482, float %t483, float %t440, float %t441, <8 x i32> %t108, <4 x i32> %t111, i1 false, i32 0, i32 0)
  %bc1 = bitcast <2 x float> %t490 to <2 x i32>
  %t495 = extractelement <2 x i32> %bc1, i64 0
  %t496 = and i32 %t495, 63
  %t497 = extractelement <2 x i32> %bc1, i64 1
  %t498 = and i32 %t497, 63
  %t499 = uitofp nneg i32 %t496 to float
  %t500 = uitofp nneg i32 %t498 to float
  %t503 = insertelement <2 x float> poison, float %t499, i64 0
  %t504 = insertelement <2 x float> %t503, float %t500, i64 1
  br label %b17

b17:                                              ; preds = %b14.preheader, %b15
  %p350 = phi <2 x float> [ %t504, %b15 ], [ zeroinitializer, %b14.preheader ]
  br i1 %t423, label %b15.1, label %b17.1

b15.1:                                            ; preds = %b17
  %t407.1 = extractelement <2 x float> %p350, i64 1
  %t406.1 = extractelement <2 x float> %p350, i64 0
  %t448.1 = fmul nsz float %t445, 2.500000e-01
  %t449.1 = fmul nsz float %t427, 2.500000e-01
  %t455.1 = fsub nsz float %t448.1, %t453
  %t457.1 = fsub nsz float %t449.1, %t451
  %t458.1 = fmul nsz float %t455.1, 6.400000e+01
  %t459.1 = fmul nsz float %t457.1, 6.400000e+01
  %t460.1 = tail call float @llvm.floor.f32(float %t458.1)
  %t461.1 = tail call float @llvm.floor.f32(float %t459.1)
  %t462.1 = fmul nsz float %t460.1, 1.562500e-02
  %t463.1 = fmul nsz float %t461.1, 1.562500e-02
  %t464.1 = tail call float @llvm.amdgcn.fract.f32(float %t462.1)
  %t465.1 = tail call float @llvm.amdgcn.fract.f32(float %t463.1)
  %t466.1 = fmul nsz float %t464.1, 2.500000e-01
  %t467.1 = fmul nsz float %t465.1, 2.500000e-01
  %t490.1 = tail call <2 x float> @llvm.amdgcn.image.sample.d.2d.v2f32.f32.f32(i32 10, float %t466.1, float %t467.1, float %t482, float %t483, float %t440, float %t441, <8 x i32> %t108, <4 x i32> %t111, i1 false, i32 0, i32 0)
  %bc1.1 = bitcast <2 x float> %t490.1 to <2 x i32>
  %t495.1 = extractelement <2 x i32> %bc1.1, i64 0
  %t496.1 = and i32 %t495.1, 63
  %t497.1 = extractelement <2 x i32> %bc1.1, i64 1
  %t498.1 = and i32 %t497.1, 63
  %t499.1 = uitofp nneg i32 %t496.1 to float
  %t500.1 = uitofp nneg i32 %t498.1 to float
  %t501.1 = fadd nsz float %t406.1, %t499.1
  %t502.1 = fadd nsz float %t407.1, %t500.1
  %t503.1 = insertelement <2 x float> poison, float %t501.1, i64 0
  %t504.1 = insertelement <2 x float> %t503.1, float %t502.1, i64 1
  br label %b17.1

b17.1:                                            ; preds = %b15.1, %b17
  %p350.1 = phi <2 x float> [ %t504.1, %b15.1 ], [ %p350, %b17 ]
  %t507.le = extractelement <2 x float> %p350.1, i64 0
  %t517 = getelementptr i8, ptr addrspace(4) %table, i64 48
  %t519 = load <4 x i32>, ptr addrspace(4) %t517, align 16, !invariant.load !0
  %t520 = tail call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t519, i32 32, i32 0, i32 0)
  %t521 = shl i32 %t520, 2
  %t522 = and i32 %t521, 12
  %t526 = tail call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t8, i32 %t522, i32 0, i32 0)
  %t530 = tail call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t22, i32 20, i32 0, i32 0)
  %t531 = getelementptr i8, ptr addrspace(4) %table, i64 16
  %t533 = load <4 x i32>, ptr addrspace(4) %t531, align 16, !invariant.load !0
  %t534 = tail call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t533, i32 8, i32 0, i32 0)
  %t535 = mul i32 %t534, %t530
  %t536 = and i32 %t535, 3
  %23 = tail call i32 @llvm.umin.i32(i32 %t536, i32 2)
  %t539 = shl nuw nsw i32 %23, 4
  %24 = zext nneg i32 %t539 to i64
  %25 = getelementptr i8, ptr addrspace(4) %table, i64 %24
  %t541 = getelementptr i8, ptr addrspace(4) %25, i64 96
  %t543 = load <4 x i32>, ptr addrspace(4) %t541, align 16, !invariant.load !0
  %t544 = tail call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t543, i32 12, i32 0, i32 0)
  %t548 = tail call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t8, i32 4, i32 0, i32 0)
  %t553 = mul i32 %t548, %t548
  %t558 = tail call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t519, i32 12, i32 0, i32 0)
  %t559 = shl i32 %t558, 4
  %t561 = and i32 %t559, 16
  %t562 = or disjoint i32 %t561, 96
  %26 = zext nneg i32 %t562 to i64
  %t563 = getelementptr i8, ptr addrspace(4) %table, i64 %26, !amdgpu.uniform !0
  %t565 = load <4 x i32>, ptr addrspace(4) %t563, align 16, !invariant.load !0
  %t566 = tail call float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32> %t565, i32 0, i32 0, i32 0)
  %t567 = fcmp olt float %t566, -2.500000e-01
  %t569 = select i1 %t567, i32 %t553, i32 %t526
  %t570 = select i1 %t567, i32 %t553, i32 %t544
  %t571 = shl i32 %t5, 4
  %t575 = add i32 %t571, 16
  tail call void @llvm.amdgcn.raw.buffer.store.i32(i32 %t569, <4 x i32> %t8, i32 %t575, i32 0, i32 0)
  %t580 = add i32 %t571, 28
  tail call void @llvm.amdgcn.raw.buffer.store.i32(i32 %t570, <4 x i32> %t8, i32 %t580, i32 0, i32 0)
  %t584 = tail call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t72, i32 8, i32 0, i32 0)
  %t585 = getelementptr i8, ptr addrspace(4) %table, i64 112
  %t587 = load <4 x i32>, ptr addrspace(4) %t585, align 16, !invariant.load !0
  %t588 = tail call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t587, i32 12, i32 0, i32 0)
  %t589 = shl i32 %t588, 2
  %t590 = and i32 %t589, 12
  %t594 = tail call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t8, i32 %t590, i32 0, i32 0)
  %t595 = or i32 %t594, 2
  %t598 = urem i32 %t584, %t595
  %t599 = shl i32 %t598, 4
  %t601 = and i32 %t599, 16
  %t602 = or disjoint i32 %t601, 96
  %27 = zext nneg i32 %t602 to i64
  %t603 = getelementptr i8, ptr addrspace(4) %table, i64 %27, !amdgpu.uniform !0
  %t605 = load <4 x i32>, ptr addrspace(4) %t603, align 16, !invariant.load !0
  %t606 = tail call float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32> %t605, i32 0, i32 0, i32 0)
  %t607 = fcmp olt float %t606, -5.000000e-01
  br i1 %t607, label %b22, label %b24

b22:                                              ; preds = %b17.1
  %t611 = tail call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t22, i32 28, i32 0, i32 0)
  %t612 = and i32 %t611, 7
  %t613 = icmp ne i32 %t612, 0
  %t617 = tail call float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32> %t22, i32 0, i32 0, i32 0)
  %t618 = fmul nsz float %t617, 8.000000e+00
  %t619 = fptosi float %t618 to i32
  %t620 = freeze i32 %t619
  %t621 = urem i32 %t620, 3
  %t623 = shl nuw nsw i32 %t621, 4
  %28 = zext nneg i32 %t623 to i64
  %29 = getelementptr i8, ptr addrspace(4) %table, i64 %28
  %t625 = getelementptr i8, ptr addrspace(4) %29, i64 96
  %t627 = load <4 x i32>, ptr addrspace(4) %t625, align 16, !invariant.load !0
  %t628 = tail call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t627, i32 8, i32 0, i32 0)
  %t629 = and i32 %t628, 7
  %t630 = icmp eq i32 %t629, 0
  %t631 = xor i1 %t613, %t630
  br label %b24

b24:                                              ; preds = %b17.1, %b22
  %p421 = phi i1 [ %t631, %b22 ], [ false, %b17.1 ]
  %t636 = select i1 %p421, float 1.000000e+00, float 0.000000e+00
  %t637 = fadd nsz float %t451, %t636
  %t638 = fadd nsz float %t453, %t636
  %t639 = fmul nsz float %t637, 1.250000e-01
  %t640 = fmul nsz float %t638, 1.250000e-01
  %t641 = getelementptr i8, ptr addrspace(4) %table, i64 256
  %t643 = load <8 x i32>, ptr addrspace(4) %t641, align 16, !invariant.load !0
  %t644 = getelementptr i8, ptr addrspace(4) %table, i64 288
  %t646 = load <4 x i32>, ptr addrspace(4) %t644, align 16, !invariant.load !0
  %t647 = tail call <3 x float> @llvm.amdgcn.image.sample.2d.v3f32.f32(i32 14, float %t639, float %t640, <8 x i32> %t643, <4 x i32> %t646, i1 false, i32 0, i32 0)
  %t651 = extractelement <3 x float> %t647, i64 2
  %t652 = tail call float @llvm.amdgcn.interp.mov(i32 2, i32 1, i32 2, i32 %primitive_mask)
  %t653 = bitcast float %t652 to i32
  %t654 = shl i32 %t653, 4
  %t657 = and i32 %t654, 16
  %30 = zext nneg i32 %t657 to i64
  %31 = getelementptr i8, ptr addrspace(4) %table, i64 %30
  %t659 = getelementptr i8, ptr addrspace(4) %31, i64 208
  %t661 = load <4 x i32>, ptr addrspace(4) %t659, align 16, !invariant.load !0
  %t662 = tail call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t661, i32 %t345, i32 0, i32 0)
  %t663 = getelementptr i8, ptr addrspace(4) %table, i64 128
  %t665 = load <4 x i32>, ptr addrspace(4) %t663, align 16, !invariant.load !0
  %t666 = tail call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t665, i32 8, i32 0, i32 0)
  %t667 = shl i32 %t666, 2
  %t668 = and i32 %t667, 12
  %t672 = tail call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t8, i32 %t668, i32 0, i32 0)
  %t673 = tail call i32 @llvm.amdgcn.ds.swizzle(i32 0, i32 32768)
  %t674 = bitcast i32 %t673 to float
  %t675 = tail call i32 @llvm.amdgcn.ds.swizzle(i32 0, i32 32938)
  %t676 = bitcast i32 %t675 to float
  %t677 = fsub float %t676, %t674
  %t678 = tail call float @llvm.amdgcn.wqm.f32(float %t677)
  %t679 = tail call float @llvm.maxnum.f32(float %t678, float -1.600000e+01)
  %t680 = tail call float @llvm.minnum.f32(float %t679, float 1.600000e+01)
  %t681 = fadd nsz float %t28, %t680
  %t684 = bitcast float %t453 to i32
  %t685 = tail call i32 @llvm.amdgcn.ds.swizzle(i32 %t684, i32 32768)
  %t687 = tail call i32 @llvm.amdgcn.ds.swizzle(i32 %t684, i32 32938)
  %t691 = tail call i1 @llvm.amdgcn.live.mask()
  br i1 %t691, label %b25, label %b30

b25:                                              ; preds = %b24
  %t694 = tail call i32 asm sideeffect "; 694", "=v,0"(i32 %t5) #8
  %t695 = tail call i32 @llvm.amdgcn.softwqm.i32(i32 %t694)
  %t696 = tail call i32 @llvm.amdgcn.readfirstlane.i32(i32 %t695)
  %t697 = icmp eq i32 %t5, %t696
  br i1 %t697, label %b26, label %b30

b26:                                              ; preds = %b25
  %t701 = tail call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t8, i32 8, i32 0, i32 0)
  %t703 = fmul nsz float %t651, 8.000000e+00
  %t704 = fptosi float %t703 to i32
  %t705 = freeze i32 %t704
  %t706 = sub i32 %t662, %t705
  %t707 = tail call i32 @llvm.smin.i32(i32 %t662, i32 1)
  %t708 = fcmp oge float %t681, 5.000000e-01
  %t709 = select i1 %t708, i32 %t707, i32 %t706
  %t702 = shl i32 %t701, 4
  %t712 = and i32 %t702, 16
  %32 = zext nneg i32 %t712 to i64
  %33 = getelementptr i8, ptr addrspace(4) %table, i64 %32
  %t714 = getelementptr i8, ptr addrspace(4) %33, i64 208
  %t716 = load <4 x i32>, ptr addrspace(4) %t714, align 16, !invariant.load !0
  %t717 = tail call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t716, i32 %t345, i32 0, i32 0)
  %t718 = add i32 %t717, %t709
  tail call void @llvm.amdgcn.raw.buffer.store.i32(i32 %t718, <4 x i32> %t716, i32 %t345, i32 0, i32 0)
  %t726 = shl i32 %t662, 4
  %t729 = and i32 %t726, 16
  %34 = zext nneg i32 %t729 to i64
  %35 = getelementptr i8, ptr addrspace(4) %table, i64 %34
  %t731 = getelementptr i8, ptr addrspace(4) %35, i64 208
  %t733 = load <4 x i32>, ptr addrspace(4) %t731, align 16, !invariant.load !0
  %t734 = tail call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t733, i32 %t345, i32 0, i32 0)
  %t735 = and i32 %t734, 15
  %t736 = uitofp nneg i32 %t735 to float
  %t737 = fmul nsz float %t736, 2.500000e-01
  %t744 = tail call <4 x float> @llvm.amdgcn.image.gather4.lz.2d.v4f32.f32(i32 1, float %t737, float %t737, <8 x i32> %t643, <4 x i32> %t646, i1 false, i32 0, i32 0)
  %t746 = extractelement <4 x float> %t744, i64 1
  tail call void @llvm.amdgcn.raw.buffer.store.i32(i32 4, <4 x i32> %t8, i32 %t575, i32 0, i32 0)
  tail call void @llvm.amdgcn.raw.buffer.store.i32(i32 4, <4 x i32> %t8, i32 %t580, i32 0, i32 0)
  %t763 = add i32 %t571, 20
  tail call void @llvm.amdgcn.raw.buffer.store.i32(i32 4, <4 x i32> %t8, i32 %t763, i32 0, i32 0)
  %t764 = fadd nsz float %t507.le, %t746
  br label %b30

b30:                                              ; preds = %b24, %b26, %b25
  %p487 = phi float [ %t764, %b26 ], [ %t507.le, %b25 ], [ %t507.le, %b24 ]
  %t774 = tail call float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32> %t665, i32 0, i32 0, i32 0)
  %t775 = fmul nsz float %t774, 2.500000e-01
  %t781 = tail call float @llvm.amdgcn.fract.f32(float %t425)
  %t782 = tail call float @llvm.amdgcn.fract.f32(float %t427)
  %t783 = fmul nsz float %t781, 1.250000e-01
  %t784 = fmul nsz float %t782, 1.250000e-01
  %t785 = tail call float @llvm.amdgcn.interp.mov(i32 2, i32 0, i32 2, i32 %primitive_mask)
  %t786 = tail call float @llvm.amdgcn.interp.mov(i32 2, i32 2, i32 2, i32 %primitive_mask)
  %t787 = bitcast float %t785 to i32
  %t788 = and i32 %t787, 15
  %t789 = bitcast float %t786 to i32
  %t790 = and i32 %t789, 15
  %t791 = uitofp nneg i32 %t788 to float
  %t792 = uitofp nneg i32 %t790 to float
  %t793 = fmul nsz float %t791, 1.250000e-01
  %t794 = fmul nsz float %t792, 1.250000e-01
  %t795 = fmul nsz float %t793, 2.500000e-01
  %t796 = fmul nsz float %t794, 2.500000e-01
  %t803 = tail call <4 x float> @llvm.amdgcn.image.sample.d.2d.v4f32.f32.f32(i32 15, float %t783, float %t784, float %t795, float %t796, float %t775, float %t775, <8 x i32> %t108, <4 x i32> %t111, i1 false, i32 0, i32 0)
  %t827 = tail call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t665, i32 8, i32 0, i32 0)
  %t828 = shl i32 %t672, 2
  %t829 = and i32 %t828, 12
  %t833 = tail call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t8, i32 %t829, i32 0, i32 0)
  %t837 = tail call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t22, i32 36, i32 0, i32 0)
  br i1 %p421, label %b33, label %b32

b32:                                              ; preds = %b30
  %t845 = tail call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t22, i32 32, i32 0, i32 0)
  %36 = xor i32 %t845, 1
  br label %b33

b33:                                              ; preds = %b30, %b32
  %p543 = phi i32 [ %36, %b32 ], [ 0, %b30 ]
  %t838 = and i32 %t837, 3
  %t839 = icmp eq i32 %t838, 0
  %t840 = select i1 %t839, i32 %t833, i32 %t827
  %bc6 = bitcast <4 x float> %t803 to <4 x i32>
  %t814 = extractelement <4 x i32> %bc6, i64 3
  %t815 = and i32 %t814, 7
  %t819 = uitofp nneg i32 %t815 to float
  %t823 = fmul nsz float %t819, 1.250000e-01
  %t812 = extractelement <4 x i32> %bc6, i64 2
  %t813 = and i32 %t812, 7
  %t818 = uitofp nneg i32 %t813 to float
  %t822 = fmul nsz float %t818, 1.250000e-01
  %t810 = extractelement <4 x i32> %bc6, i64 1
  %t811 = and i32 %t810, 7
  %t817 = uitofp nneg i32 %t811 to float
  %t821 = fmul nsz float %t817, 1.250000e-01
  %t808 = extractelement <4 x i32> %bc6, i64 0
  %t809 = and i32 %t808, 7
  %t816 = uitofp nneg i32 %t809 to float
  %t820 = fmul nsz float %t816, 1.250000e-01
  %t688 = bitcast i32 %t687 to float
  %t686 = bitcast i32 %t685 to float
  %t689 = fsub float %t688, %t686
  %t690 = tail call float @llvm.amdgcn.wqm.f32(float %t689)
  %t650 = extractelement <3 x float> %t647, i64 1
  %t649 = extractelement <3 x float> %t647, i64 0
  %t508 = extractelement <2 x float> %p350.1, i64 1
  %t841 = shl i32 %t840, 4
  %t849 = and i32 %t841, 16
  %37 = zext nneg i32 %t849 to i64
  %38 = getelementptr i8, ptr addrspace(4) %table, i64 %37
  %t851 = getelementptr i8, ptr addrspace(4) %38, i64 208
  %t853 = load <4 x i32>, ptr addrspace(4) %t851, align 16, !invariant.load !0
  %t854 = tail call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t853, i32 %t345, i32 0, i32 0)
  %t855 = add i32 %t854, %p543
  tail call void @llvm.amdgcn.raw.buffer.store.i32(i32 %t855, <4 x i32> %t853, i32 %t345, i32 0, i32 0)
  tail call void @llvm.amdgcn.exp.f32(i32 0, i32 15, float 0.000000e+00, float %p487, float %t508, float 0.000000e+00, i1 false, i1 false)
  tail call void @llvm.amdgcn.exp.f32(i32 1, i32 15, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, i1 false, i1 false)
  tail call void @llvm.amdgcn.exp.f32(i32 2, i32 7, float %t649, float %t650, float %t690, float undef, i1 false, i1 false)
  tail call void @llvm.amdgcn.exp.f32(i32 3, i32 15, float %t820, float %t821, float %t822, float %t823, i1 true, i1 true)
  ret void
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(read)
declare <4 x float> @llvm.amdgcn.image.gather4.lz.2d.v4f32.f32(i32 immarg, float, float, <8 x i32>, <4 x i32>, i1 immarg, i32 immarg, i32 immarg) #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(read)
declare <4 x float> @llvm.amdgcn.image.sample.d.2d.v4f32.f32.f32(i32 immarg, float, float, float, float, float, float, <8 x i32>, <4 x i32>, i1 immarg, i32 immarg, i32 immarg) #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.amdgcn.fract.f32(float) #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.amdgcn.interp.mov(i32 immarg, i32 immarg, i32 immarg, i32) #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.amdgcn.interp.p1(float, i32 immarg, i32 immarg, i32) #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.amdgcn.interp.p2(float, float, i32 immarg, i32 immarg, i32) #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(read)
declare float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32>, i32, i32, i32 immarg) #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.amdgcn.wqm.f32(float) #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.fabs.f32(float) #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.floor.f32(float) #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.fma.f32(float, float, float) #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.maxnum.f32(float, float) #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.minnum.f32(float, float) #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.trunc.f32(float) #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: read)
declare noundef i1 @llvm.amdgcn.live.mask() #3

; Function Attrs: convergent mustprogress nocallback nofree nounwind willreturn memory(none)
declare i32 @llvm.amdgcn.ds.swizzle(i32, i32 immarg) #4

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(read)
declare i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32>, i32, i32, i32 immarg) #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.amdgcn.softwqm.i32(i32) #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.smax.i32(i32, i32) #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.smin.i32(i32, i32) #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.umin.i32(i32, i32) #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write)
declare void @llvm.amdgcn.exp.f32(i32 immarg, i32 immarg, float, float, float, float, i1 immarg, i1 immarg) #5

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(write)
declare void @llvm.amdgcn.raw.buffer.store.i32(i32, <4 x i32>, i32, i32, i32 immarg) #6

; Function Attrs: convergent mustprogress nocallback nofree nounwind willreturn memory(none)
declare i32 @llvm.amdgcn.readfirstlane.i32(i32) #4

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(read)
declare float @llvm.amdgcn.image.sample.2d.f32.f32(i32 immarg, float, float, <8 x i32>, <4 x i32>, i1 immarg, i32 immarg, i32 immarg) #7

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(read)
declare float @llvm.amdgcn.image.sample.d.2d.f32.f32.f32(i32 immarg, float, float, float, float, float, float, <8 x i32>, <4 x i32>, i1 immarg, i32 immarg, i32 immarg) #7

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(read)
declare <2 x float> @llvm.amdgcn.image.sample.d.2d.v2f32.f32.f32(i32 immarg, float, float, float, float, float, float, <8 x i32>, <4 x i32>, i1 immarg, i32 immarg, i32 immarg) #7

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(read)
declare <3 x float> @llvm.amdgcn.image.sample.2d.v3f32.f32(i32 immarg, float, float, <8 x i32>, <4 x i32>, i1 immarg, i32 immarg, i32 immarg) #7

attributes #0 = { nounwind "amdgpu-no-agpr" "amdgpu-num-sgpr"="48" "amdgpu-num-vgpr"="24" "no-jump-tables"="true" "target-cpu"="gfx900" "uniform-work-group-size"="false" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind willreturn memory(read) "target-cpu"="gfx900" }
attributes #2 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) "target-cpu"="gfx900" }
attributes #3 = { mustprogress nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: read) "target-cpu"="gfx900" }
attributes #4 = { convergent mustprogress nocallback nofree nounwind willreturn memory(none) "target-cpu"="gfx900" }
attributes #5 = { mustprogress nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write) "target-cpu"="gfx900" }
attributes #6 = { mustprogress nocallback nofree nosync nounwind willreturn memory(write) "target-cpu"="gfx900" }
attributes #7 = { nocallback nofree nosync nounwind willreturn memory(read) }
attributes #8 = { convergent nounwind }

!0 = !{}
