; llc -mtriple=amdgcn-- -mcpu=bonaire -O3
; ModuleID = '<stdin>'
source_filename = "<stdin>"
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn-unknown-unknown"

; Function Attrs: nounwind
define amdgpu_ps void @main(i8 addrspace(4)* inreg nocapture readonly %table, i8 addrspace(4)* inreg nocapture readonly %push_constants, i32 inreg %primitive_mask, <2 x float> %barycentrics0, <2 x float> %barycentrics1, <2 x float> %barycentrics2, <3 x float> %pull_model, <2 x float> %barycentrics3, <2 x float> %barycentrics4, <2 x float> %barycentrics5, float %line_stipple, float %position0, float %position1, float %position2, float %position3, i32 %front_face) local_unnamed_addr #0 {
b0:
  %t0 = extractelement <2 x float> %barycentrics1, i64 0
  %t1 = extractelement <2 x float> %barycentrics1, i64 1
  %t2 = tail call float @llvm.amdgcn.interp.p1(float %t0, i32 0, i32 0, i32 %primitive_mask)
  %t3 = tail call float @llvm.amdgcn.interp.p2(float %t2, float %t1, i32 0, i32 0, i32 %primitive_mask)
  %t6 = tail call float @llvm.amdgcn.interp.p1(float %t0, i32 2, i32 0, i32 %primitive_mask)
  %t7 = tail call float @llvm.amdgcn.interp.p2(float %t6, float %t1, i32 2, i32 0, i32 %primitive_mask)
  %t10 = tail call float @llvm.amdgcn.interp.p1(float %t0, i32 0, i32 2, i32 %primitive_mask)
  %t11 = tail call float @llvm.amdgcn.interp.p2(float %t10, float %t1, i32 0, i32 2, i32 %primitive_mask)
  %t14 = tail call float @llvm.amdgcn.interp.p1(float %t0, i32 3, i32 2, i32 %primitive_mask)
  %t15 = tail call float @llvm.amdgcn.interp.p2(float %t14, float %t1, i32 3, i32 2, i32 %primitive_mask)
  %t16 = fadd contract float %t3, %t11
  %t17 = fadd contract float %t7, %t15
  %t18 = tail call float @llvm.fabs.f32(float %t17)
  %t19 = fneg float %t18
  %t20 = bitcast float %t19 to i32
  %t21 = tail call i32 @llvm.amdgcn.ds.swizzle(i32 %t20, i32 32928)
  %t22 = bitcast i32 %t21 to float
  %t23 = tail call i32 @llvm.amdgcn.ds.swizzle(i32 %t20, i32 33013)
  %t24 = bitcast i32 %t23 to float
  %t25 = fsub float %t24, %t22
  %t26 = tail call float @llvm.amdgcn.wqm.f32(float %t25)
  %t27 = fmul contract float %t26, 8.000000e+00
  %t28 = fptosi float %t27 to i32
  %t29 = freeze i32 %t28
  %t36 = tail call float @llvm.amdgcn.interp.p1(float %t0, i32 1, i32 0, i32 %primitive_mask)
  %t37 = tail call float @llvm.amdgcn.interp.p2(float %t36, float %t1, i32 1, i32 0, i32 %primitive_mask)
  %t38 = tail call float @llvm.fabs.f32(float %t37)
  %t39 = tail call float @llvm.fabs.f32(float %t3)
  %t41 = bitcast i8 addrspace(4)* %table to <8 x i32> addrspace(4)*
  %t42 = load <8 x i32>, <8 x i32> addrspace(4)* %t41, align 16, !invariant.load !0
  %t43 = getelementptr i8, i8 addrspace(4)* %table, i64 32
  %t44 = bitcast i8 addrspace(4)* %t43 to <4 x i32> addrspace(4)*
  %t45 = load <4 x i32>, <4 x i32> addrspace(4)* %t44, align 16, !invariant.load !0
  %t46 = tail call float @llvm.amdgcn.image.sample.2d.f32.f32(i32 8, float %t38, float %t39, <8 x i32> %t42, <4 x i32> %t45, i1 false, i32 0, i32 0)
  %t51 = fmul contract float %t46, 8.000000e+00
  %t52 = fptoui float %t51 to i32
  %t53 = freeze i32 %t52
  %t54 = or i32 %t29, %t53
  %t59 = bitcast float %t3 to i32
  %t60 = tail call i32 @llvm.amdgcn.ds.swizzle(i32 %t59, i32 32768)
  %t61 = bitcast i32 %t60 to float
  %t62 = tail call i32 @llvm.amdgcn.ds.swizzle(i32 %t59, i32 32853)
  %t63 = bitcast i32 %t62 to float
  %t64 = fsub float %t63, %t61
  %t65 = tail call float @llvm.amdgcn.wqm.f32(float %t64)
  %t66 = bitcast float %t65 to i32
  %t67 = tail call i32 @llvm.amdgcn.ds.swizzle(i32 %t66, i32 32768)
  %t68 = bitcast i32 %t67 to float
  %t69 = tail call i32 @llvm.amdgcn.ds.swizzle(i32 %t66, i32 32938)
  %t70 = bitcast i32 %t69 to float
  %t71 = fsub float %t70, %t68
  %t72 = tail call float @llvm.amdgcn.wqm.f32(float %t71)
  %t73 = fcmp olt float %t72, 5.000000e-01
  %t80 = extractelement <2 x float> %barycentrics2, i64 0
  %t81 = extractelement <2 x float> %barycentrics2, i64 1
  br i1 %t73, label %b1, label %b39

b1:                                               ; preds = %b0
  %t104 = fmul contract float %t15, 8.000000e+00
  %t105 = fptosi float %t104 to i32
  %t106 = freeze i32 %t105
  %t107 = sitofp i32 %t106 to float
  %t108 = fmul contract float %t107, 2.500000e-01
  %t109 = fcmp olt float %t16, -2.500000e-01
  br i1 %t109, label %b2, label %b27

b2:                                               ; preds = %b1
  %t110 = getelementptr i8, i8 addrspace(4)* %push_constants, i64 32
  %t111 = bitcast i8 addrspace(4)* %t110 to i32 addrspace(4)*
  %t112 = load i32, i32 addrspace(4)* %t111, align 4, !invariant.load !0
  %t113 = getelementptr i8, i8 addrspace(4)* %push_constants, i64 36
  %t114 = bitcast i8 addrspace(4)* %t113 to i32 addrspace(4)*
  %t116 = getelementptr i8, i8 addrspace(4)* %push_constants, i64 40
  %t117 = bitcast i8 addrspace(4)* %t116 to i32 addrspace(4)*
  %t119 = getelementptr i8, i8 addrspace(4)* %push_constants, i64 44
  %t120 = bitcast i8 addrspace(4)* %t119 to i32 addrspace(4)*
  %t121 = load i32, i32 addrspace(4)* %t120, align 4, !invariant.load !0
  %t122 = and i32 %t112, 7
  %t123 = and i32 %t121, 7
  %t124 = getelementptr i8, i8 addrspace(4)* %table, i64 64
  %t125 = bitcast i8 addrspace(4)* %t124 to <8 x i32> addrspace(4)*
  %t126 = load <8 x i32>, <8 x i32> addrspace(4)* %t125, align 16, !invariant.load !0
  %t127 = tail call float @llvm.amdgcn.image.load.mip.2d.f32.i32(i32 4, i32 %t122, i32 %t123, i32 1, <8 x i32> %t126, i32 0, i32 0)
  %0 = bitcast i8 addrspace(4)* %push_constants to float addrspace(4)*
  %t1341 = load float, float addrspace(4)* %0, align 4, !invariant.load !0
  %t136 = fmul contract float %t1341, 8.000000e+00
  %t137 = fptosi float %t136 to i32
  %t138 = freeze i32 %t137
  %t139 = shl i32 %t138, 4
  %t140 = and i32 %t139, 112
  %t142 = getelementptr i8, i8 addrspace(4)* %table, i64 128
  %t143 = bitcast i8 addrspace(4)* %t142 to <4 x i32> addrspace(4)*
  %t144 = load <4 x i32>, <4 x i32> addrspace(4)* %t143, align 16, !invariant.load !0
  %t145 = add nuw nsw i32 %t140, 1728
  %t146 = tail call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %t144, i32 %t145, i32 0) #11
  %t147 = fmul contract float %t146, 8.000000e+00
  %t148 = fptosi float %t147 to i32
  %t149 = freeze i32 %t148
  %t150 = and i32 %t149, 3
  %t154 = load i32, i32 addrspace(4)* %t117, align 4, !invariant.load !0
  %t155 = and i32 %t154, 1
  %t159 = tail call float @llvm.amdgcn.image.load.mip.2d.f32.i32(i32 8, i32 %t150, i32 %t150, i32 %t155, <8 x i32> %t42, i32 0, i32 0)
  %t164 = fadd contract float %t127, %t159
  %t165 = fadd contract float %t164, 0.000000e+00
  %t169 = tail call float @llvm.amdgcn.image.getresinfo.2d.f32.i32(i32 8, i32 0, <8 x i32> %t126, i32 0, i32 0)
  %t174 = bitcast float %t169 to i32
  %t175 = sitofp i32 %t174 to float
  %t176 = tail call float @llvm.amdgcn.interp.p1(float %t0, i32 2, i32 2, i32 %primitive_mask)
  %t177 = tail call float @llvm.amdgcn.interp.p2(float %t176, float %t1, i32 2, i32 2, i32 %primitive_mask)
  %t180 = fmul contract float %t15, 1.250000e-01
  %t181 = fmul contract float %t177, 1.250000e-01
  %t185 = getelementptr i8, i8 addrspace(4)* %table, i64 96
  %t186 = bitcast i8 addrspace(4)* %t185 to <4 x i32> addrspace(4)*
  %t187 = load <4 x i32>, <4 x i32> addrspace(4)* %t186, align 16, !invariant.load !0
  %t188 = tail call float @llvm.amdgcn.image.sample.l.2d.f32.f32(i32 1, float %t180, float %t181, float 3.000000e+00, <8 x i32> %t126, <4 x i32> %t187, i1 false, i32 0, i32 0)
  %t193 = getelementptr i8, i8 addrspace(4)* %push_constants, i64 12
  %t194 = bitcast i8 addrspace(4)* %t193 to i32 addrspace(4)*
  %t195 = load i32, i32 addrspace(4)* %t194, align 4, !invariant.load !0
  %t196 = and i32 %t195, 7
  %t197 = uitofp i32 %t196 to float
  %t198 = fmul contract float %t197, 1.250000e-01
  %t199 = fmul contract float %t198, %t175
  %t204 = tail call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %t144, i32 32, i32 0) #11
  %t205 = fmul contract float %t204, %t175
  %t206 = fmul contract float %t205, 5.000000e-01
  %1 = fmul float %t199, -2.000000e+00
  %t208 = fmul float %t206, %1
  %t209 = tail call float @llvm.maxnum.f32(float %t208, float -3.200000e+01)
  %t210 = tail call float @llvm.minnum.f32(float %t209, float 3.200000e+01)
  %t211 = tail call float @llvm.amdgcn.interp.p1(float %t80, i32 0, i32 1, i32 %primitive_mask)
  %t212 = tail call float @llvm.amdgcn.interp.p2(float %t211, float %t81, i32 0, i32 1, i32 %primitive_mask)
  %t213 = fmul contract float %t16, %t212
  %t214 = fmul contract float %t17, %t212
  %t221 = tail call <4 x float> @llvm.amdgcn.image.gather4.lz.2d.v4f32.f32(i32 2, float %t213, float %t214, <8 x i32> %t42, <4 x i32> %t45, i1 false, i32 0, i32 0)
  %t222 = extractelement <4 x float> %t221, i64 0
  %t226 = tail call float @llvm.amdgcn.interp.mov(i32 2, i32 2, i32 3, i32 %primitive_mask)
  %t227 = bitcast float %t226 to i32
  %t228 = xor i32 %t54, %t227
  %t229.not = icmp eq i32 %front_face, 0
  br i1 %t229.not, label %b4, label %b3

b3:                                               ; preds = %b2
  %t230 = fmul contract float %t222, 8.000000e+00
  %t231 = fptoui float %t230 to i32
  br label %b5

b4:                                               ; preds = %b2
  %t233 = tail call float @llvm.amdgcn.interp.p1(float %t80, i32 1, i32 1, i32 %primitive_mask)
  %t234 = tail call float @llvm.amdgcn.interp.p2(float %t233, float %t81, i32 1, i32 1, i32 %primitive_mask)
  %t235 = fmul contract float %t234, 8.000000e+00
  %t236 = fptosi float %t235 to i32
  br label %b5

b5:                                               ; preds = %b4, %b3
  %t236.sink = phi i32 [ %t236, %b4 ], [ %t231, %b3 ]
  %t237 = freeze i32 %t236.sink
  %t238 = mul i32 %t237, %t228
  %t241 = tail call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %t243 = tail call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %t241)
  %t251 = icmp ult i32 %t243, %t138
  br i1 %t251, label %b6, label %b21

b6:                                               ; preds = %b5
  %t252 = shl i32 %t238, 4
  %t254 = and i32 %t252, 112
  %t259 = add nuw nsw i32 %t254, 1696
  %t260 = tail call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %t144, i32 %t259, i32 0) #11
  %t261 = fcmp olt float %t260, 0.000000e+00
  %t262 = fcmp oge float %t210, -2.500000e-01
  %t263 = and i1 %t262, %t261
  %t269 = load i32, i32 addrspace(4)* %t114, align 4, !invariant.load !0
  %t279 = tail call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %t144, i32 28, i32 0) #11
  %t281 = select i1 %t229.not, float 0.000000e+00, float 1.000000e+00
  %t282 = fcmp une float %t188, %t281
  br i1 %t282, label %b7, label %b17

b7:                                               ; preds = %b6
  %t283 = shl i32 %t121, 3
  %t284 = or i32 %t283, 1
  %t285 = tail call i1 @llvm.amdgcn.live.mask()
  %t287 = select i1 %t285, i32 %t284, i32 1
  %t288 = tail call i32 asm sideeffect "; 288", "=v,0"(i32 %t287) #12
  %t289 = tail call i32 @llvm.amdgcn.softwqm.i32(i32 %t288)
  %t290 = tail call i32 @llvm.amdgcn.set.inactive.i32(i32 %t289, i32 1)
  %t291 = tail call i64 asm sideeffect "; 291", "=s,0"(i64 -1) #12
  %t293 = trunc i64 %t291 to i32
  %t294 = tail call i32 @llvm.amdgcn.mbcnt.lo(i32 %t293, i32 0)
  %extelt.offset6 = lshr i64 %t291, 32
  %t295 = trunc i64 %extelt.offset6 to i32
  %t296 = tail call i32 @llvm.amdgcn.mbcnt.hi(i32 %t295, i32 %t294)
  %t297 = tail call i32 @llvm.amdgcn.ds.swizzle(i32 %t290, i32 30)
  %t298 = and i32 %t296, 1
  %t299.not = icmp eq i32 %t298, 0
  %t300 = select i1 %t299.not, i32 1, i32 %t297
  %t301 = mul i32 %t300, %t290
  %t302 = tail call i32 @llvm.amdgcn.ds.swizzle(i32 %t301, i32 60)
  %t303 = and i32 %t296, 2
  %t304.not = icmp eq i32 %t303, 0
  %t305 = select i1 %t304.not, i32 1, i32 %t302
  %t306 = mul i32 %t301, %t305
  %t307 = mul i32 %t300, %t305
  %t308 = tail call i32 @llvm.amdgcn.ds.swizzle(i32 %t306, i32 120)
  %t309 = and i32 %t296, 4
  %t310.not = icmp eq i32 %t309, 0
  %t311 = select i1 %t310.not, i32 1, i32 %t308
  %t312 = mul i32 %t306, %t311
  %t313 = mul i32 %t307, %t311
  %t314 = tail call i32 @llvm.amdgcn.ds.swizzle(i32 %t312, i32 240)
  %t315 = and i32 %t296, 8
  %t316.not = icmp eq i32 %t315, 0
  %t317 = select i1 %t316.not, i32 1, i32 %t314
  %t318 = mul i32 %t312, %t317
  %t319 = mul i32 %t313, %t317
  %t320 = tail call i32 @llvm.amdgcn.ds.swizzle(i32 %t318, i32 480)
  %t321 = and i32 %t296, 16
  %t322.not = icmp eq i32 %t321, 0
  %t323 = select i1 %t322.not, i32 1, i32 %t320
  %t324 = mul i32 %t318, %t323
  %t325 = mul i32 %t319, %t323
  %t326 = tail call i32 @llvm.amdgcn.readlane(i32 %t324, i32 31)
  %t327 = and i32 %t296, 32
  %t328.not = icmp eq i32 %t327, 0
  %t329 = select i1 %t328.not, i32 1, i32 %t326
  %t331 = mul i32 %t325, %t329
  %t339 = fmul contract float %t3, 8.000000e+00
  %t340 = fmul contract float %t37, 8.000000e+00
  %t341 = fmul contract float %t7, 8.000000e+00
  %t342 = fptosi float %t339 to i32
  %t344 = fptosi float %t340 to i32
  %t346 = fptosi float %t341 to i32
  %t348 = tail call float @llvm.amdgcn.interp.p1(float %t80, i32 1, i32 1, i32 %primitive_mask)
  %t349 = tail call float @llvm.amdgcn.interp.p2(float %t348, float %t81, i32 1, i32 1, i32 %primitive_mask)
  %t353 = and i32 %t238, 3
  %t354 = icmp eq i32 %t353, 0
  %t355 = tail call i1 @llvm.amdgcn.live.mask()
  %t358 = zext i1 %t355 to i32
  %t359 = tail call i32 asm sideeffect "; 359", "=v,0"(i32 %t358) #12
  %t360 = tail call i32 @llvm.amdgcn.softwqm.i32(i32 %t359)
  %t361 = tail call i64 @llvm.amdgcn.icmp.i64.i32(i32 %t360, i32 0, i32 33)
  %t363 = trunc i64 %t361 to i32
  %extelt.offset8 = lshr i64 %t361, 32
  %t364 = trunc i64 %extelt.offset8 to i32
  %t365 = tail call i32 @llvm.ctlz.i32(i32 %t363, i1 true), !range !1
  %t366 = icmp eq i32 %t363, 0
  %t365.op = xor i32 %t365, 31
  %t370 = select i1 %t366, i32 63, i32 %t365.op
  %t371 = tail call i32 @llvm.ctlz.i32(i32 %t364, i1 true), !range !1
  %t372 = icmp eq i32 %t364, 0
  %t371.op = xor i32 %t371, -1
  %t376 = select i1 %t372, i32 %t370, i32 %t371.op
  %t377 = zext i1 %t354 to i32
  %t378 = and i32 %t376, 63
  br label %b8

b8:                                               ; preds = %b8, %b7
  %p221 = phi i32 [ 0, %b7 ], [ %t385.15, %b8 ]
  %p222 = phi i32 [ 0, %b7 ], [ %t384.15, %b8 ]
  %t379 = tail call i32 asm sideeffect "; 379", "=v,0"(i32 %t377) #12
  %t380 = tail call i32 @llvm.amdgcn.softwqm.i32(i32 %t379)
  %t382 = tail call i32 @llvm.amdgcn.readlane(i32 %t380, i32 %p221)
  %t383 = icmp eq i32 %t378, %p221
  %t384 = select i1 %t383, i32 %t382, i32 %p222
  %t385 = or i32 %p221, 1
  %t379.1 = tail call i32 asm sideeffect "; 379", "=v,0"(i32 %t377) #12
  %t380.1 = tail call i32 @llvm.amdgcn.softwqm.i32(i32 %t379.1)
  %t382.1 = tail call i32 @llvm.amdgcn.readlane(i32 %t380.1, i32 %t385)
  %t383.1 = icmp eq i32 %t378, %t385
  %t384.1 = select i1 %t383.1, i32 %t382.1, i32 %t384
  %t385.1 = or i32 %p221, 2
  %t379.2 = tail call i32 asm sideeffect "; 379", "=v,0"(i32 %t377) #12
  %t380.2 = tail call i32 @llvm.amdgcn.softwqm.i32(i32 %t379.2)
  %t382.2 = tail call i32 @llvm.amdgcn.readlane(i32 %t380.2, i32 %t385.1)
  %t383.2 = icmp eq i32 %t378, %t385.1
  %t384.2 = select i1 %t383.2, i32 %t382.2, i32 %t384.1
  %t385.2 = or i32 %p221, 3
  %t379.3 = tail call i32 asm sideeffect "; 379", "=v,0"(i32 %t377) #12
  %t380.3 = tail call i32 @llvm.amdgcn.softwqm.i32(i32 %t379.3)
  %t382.3 = tail call i32 @llvm.amdgcn.readlane(i32 %t380.3, i32 %t385.2)
  %t383.3 = icmp eq i32 %t378, %t385.2
  %t384.3 = select i1 %t383.3, i32 %t382.3, i32 %t384.2
  %t385.3 = or i32 %p221, 4
  %t379.4 = tail call i32 asm sideeffect "; 379", "=v,0"(i32 %t377) #12
  %t380.4 = tail call i32 @llvm.amdgcn.softwqm.i32(i32 %t379.4)
  %t382.4 = tail call i32 @llvm.amdgcn.readlane(i32 %t380.4, i32 %t385.3)
  %t383.4 = icmp eq i32 %t378, %t385.3
  %t384.4 = select i1 %t383.4, i32 %t382.4, i32 %t384.3
  %t385.4 = or i32 %p221, 5
  %t379.5 = tail call i32 asm sideeffect "; 379", "=v,0"(i32 %t377) #12
  %t380.5 = tail call i32 @llvm.amdgcn.softwqm.i32(i32 %t379.5)
  %t382.5 = tail call i32 @llvm.amdgcn.readlane(i32 %t380.5, i32 %t385.4)
  %t383.5 = icmp eq i32 %t378, %t385.4
  %t384.5 = select i1 %t383.5, i32 %t382.5, i32 %t384.4
  %t385.5 = or i32 %p221, 6
  %t379.6 = tail call i32 asm sideeffect "; 379", "=v,0"(i32 %t377) #12
  %t380.6 = tail call i32 @llvm.amdgcn.softwqm.i32(i32 %t379.6)
  %t382.6 = tail call i32 @llvm.amdgcn.readlane(i32 %t380.6, i32 %t385.5)
  %t383.6 = icmp eq i32 %t378, %t385.5
  %t384.6 = select i1 %t383.6, i32 %t382.6, i32 %t384.5
  %t385.6 = or i32 %p221, 7
  %t379.7 = tail call i32 asm sideeffect "; 379", "=v,0"(i32 %t377) #12
  %t380.7 = tail call i32 @llvm.amdgcn.softwqm.i32(i32 %t379.7)
  %t382.7 = tail call i32 @llvm.amdgcn.readlane(i32 %t380.7, i32 %t385.6)
  %t383.7 = icmp eq i32 %t378, %t385.6
  %t384.7 = select i1 %t383.7, i32 %t382.7, i32 %t384.6
  %t385.7 = or i32 %p221, 8
  %t379.8 = tail call i32 asm sideeffect "; 379", "=v,0"(i32 %t377) #12
  %t380.8 = tail call i32 @llvm.amdgcn.softwqm.i32(i32 %t379.8)
  %t382.8 = tail call i32 @llvm.amdgcn.readlane(i32 %t380.8, i32 %t385.7)
  %t383.8 = icmp eq i32 %t378, %t385.7
  %t384.8 = select i1 %t383.8, i32 %t382.8, i32 %t384.7
  %t385.8 = or i32 %p221, 9
  %t379.9 = tail call i32 asm sideeffect "; 379", "=v,0"(i32 %t377) #12
  %t380.9 = tail call i32 @llvm.amdgcn.softwqm.i32(i32 %t379.9)
  %t382.9 = tail call i32 @llvm.amdgcn.readlane(i32 %t380.9, i32 %t385.8)
  %t383.9 = icmp eq i32 %t378, %t385.8
  %t384.9 = select i1 %t383.9, i32 %t382.9, i32 %t384.8
  %t385.9 = or i32 %p221, 10
  %t379.10 = tail call i32 asm sideeffect "; 379", "=v,0"(i32 %t377) #12
  %t380.10 = tail call i32 @llvm.amdgcn.softwqm.i32(i32 %t379.10)
  %t382.10 = tail call i32 @llvm.amdgcn.readlane(i32 %t380.10, i32 %t385.9)
  %t383.10 = icmp eq i32 %t378, %t385.9
  %t384.10 = select i1 %t383.10, i32 %t382.10, i32 %t384.9
  %t385.10 = or i32 %p221, 11
  %t379.11 = tail call i32 asm sideeffect "; 379", "=v,0"(i32 %t377) #12
  %t380.11 = tail call i32 @llvm.amdgcn.softwqm.i32(i32 %t379.11)
  %t382.11 = tail call i32 @llvm.amdgcn.readlane(i32 %t380.11, i32 %t385.10)
  %t383.11 = icmp eq i32 %t378, %t385.10
  %t384.11 = select i1 %t383.11, i32 %t382.11, i32 %t384.10
  %t385.11 = or i32 %p221, 12
  %t379.12 = tail call i32 asm sideeffect "; 379", "=v,0"(i32 %t377) #12
  %t380.12 = tail call i32 @llvm.amdgcn.softwqm.i32(i32 %t379.12)
  %t382.12 = tail call i32 @llvm.amdgcn.readlane(i32 %t380.12, i32 %t385.11)
  %t383.12 = icmp eq i32 %t378, %t385.11
  %t384.12 = select i1 %t383.12, i32 %t382.12, i32 %t384.11
  %t385.12 = or i32 %p221, 13
  %t379.13 = tail call i32 asm sideeffect "; 379", "=v,0"(i32 %t377) #12
  %t380.13 = tail call i32 @llvm.amdgcn.softwqm.i32(i32 %t379.13)
  %t382.13 = tail call i32 @llvm.amdgcn.readlane(i32 %t380.13, i32 %t385.12)
  %t383.13 = icmp eq i32 %t378, %t385.12
  %t384.13 = select i1 %t383.13, i32 %t382.13, i32 %t384.12
  %t385.13 = or i32 %p221, 14
  %t379.14 = tail call i32 asm sideeffect "; 379", "=v,0"(i32 %t377) #12
  %t380.14 = tail call i32 @llvm.amdgcn.softwqm.i32(i32 %t379.14)
  %t382.14 = tail call i32 @llvm.amdgcn.readlane(i32 %t380.14, i32 %t385.13)
  %t383.14 = icmp eq i32 %t378, %t385.13
  %t384.14 = select i1 %t383.14, i32 %t382.14, i32 %t384.13
  %t385.14 = or i32 %p221, 15
  %t379.15 = tail call i32 asm sideeffect "; 379", "=v,0"(i32 %t377) #12
  %t380.15 = tail call i32 @llvm.amdgcn.softwqm.i32(i32 %t379.15)
  %t382.15 = tail call i32 @llvm.amdgcn.readlane(i32 %t380.15, i32 %t385.14)
  %t383.15 = icmp eq i32 %t378, %t385.14
  %t384.15 = select i1 %t383.15, i32 %t382.15, i32 %t384.14
  %t385.15 = add nuw nsw i32 %p221, 16
  %t386.15 = icmp eq i32 %t385.15, 64
  br i1 %t386.15, label %b12, label %b8

b12:                                              ; preds = %b8
  %t332 = tail call i32 @llvm.amdgcn.strict.wwm.i32(i32 %t331)
  %t343 = freeze i32 %t342
  %t345 = freeze i32 %t344
  %t347 = freeze i32 %t346
  %t352 = tail call float @llvm.fma.f32(float %t349, float %t349, float 1.000000e+00)
  %t387.not = icmp ne i32 %t384.15, 0
  %t388 = fmul contract float %t222, 8.000000e+00
  %t389 = fptoui float %t388 to i32
  %t390 = freeze i32 %t389
  %t391 = icmp ugt i32 %t347, 2
  br i1 %t391, label %b13, label %b15

b13:                                              ; preds = %b12
  %t402 = add i32 %t243, %t390
  %t393 = or i32 %t238, 1
  %t392 = zext i1 %t263 to i32
  %t396 = urem i32 %t392, %t393
  %t403 = xor i32 %t396, %t402
  br label %b15

b15:                                              ; preds = %b12, %b13
  %p240 = phi i32 [ %t403, %b13 ], [ %t390, %b12 ]
  %t404 = zext i1 %t387.not to i32
  %t409 = fadd contract float %t352, 0.000000e+00
  br label %b17

b17:                                              ; preds = %b6, %b15
  %p247 = phi i32 [ %t345, %b15 ], [ %t269, %b6 ]
  %p248 = phi i32 [ %t343, %b15 ], [ %t112, %b6 ]
  %p249 = phi i32 [ %t343, %b15 ], [ %t279, %b6 ]
  %p250 = phi i32 [ %t332, %b15 ], [ 0, %b6 ]
  %p251 = phi i32 [ 1, %b15 ], [ 0, %b6 ]
  %p252 = phi i32 [ %t404, %b15 ], [ 0, %b6 ]
  %p253 = phi i32 [ %p240, %b15 ], [ 0, %b6 ]
  %p254 = phi float [ %t409, %b15 ], [ 0.000000e+00, %b6 ]
  %t410 = tail call i1 @llvm.amdgcn.live.mask()
  %t413 = and i32 %p247, 6
  %t414 = icmp eq i32 %t413, 6
  %narrow = select i1 %t410, i1 %t414, i1 false
  %p260 = zext i1 %narrow to i32
  %t416 = tail call i32 asm sideeffect "; 416", "=v,0"(i32 %p260) #12
  %t417 = tail call i32 @llvm.amdgcn.softwqm.i32(i32 %t416)
  %t418 = tail call i64 @llvm.amdgcn.icmp.i64.i32(i32 %t417, i32 0, i32 33)
  %t420 = trunc i64 %t418 to i32
  %extelt.offset4 = lshr i64 %t418, 32
  %t421 = trunc i64 %extelt.offset4 to i32
  %t427 = and i32 %t243, 31
  %notmask = shl nsw i32 -1, %t427
  %t429 = xor i32 %notmask, -1
  %t430 = icmp ugt i32 %t243, 31
  %t431 = select i1 %t430, i32 -1, i32 %t429
  %t432 = and i32 %t431, %t420
  %t433 = tail call i32 @llvm.ctpop.i32(i32 %t432), !range !1
  %t438 = icmp ugt i32 %t243, 63
  %t439 = select i1 %t438, i32 -1, i32 %t429
  %t440 = icmp ult i32 %t243, 32
  %t441 = select i1 %t440, i32 0, i32 %t439
  %t442 = and i32 %t441, %t421
  %t443 = tail call i32 @llvm.ctpop.i32(i32 %t442), !range !1
  %t444 = add nuw nsw i32 %t443, %t433
  %t445 = and i32 %t444, 63
  %t446 = uitofp i32 %t445 to float
  %t447 = fmul contract float %t446, 2.500000e-01
  %t448 = add i32 %p252, %p248
  %t449 = add i32 %p253, %p249
  %t450 = fadd contract float %p254, %t447
  br label %b22

b21:                                              ; preds = %b5
  %t457 = fmul contract float %t3, 2.500000e-01
  %t458 = fmul contract float %t7, 2.500000e-01
  %t465 = tail call <3 x float> @llvm.amdgcn.image.sample.lz.2d.v3f32.f32(i32 7, float %t457, float %t458, <8 x i32> %t42, <4 x i32> %t45, i1 false, i32 0, i32 0)
  %t466 = extractelement <3 x float> %t465, i64 0
  %t467 = extractelement <3 x float> %t465, i64 1
  %t468 = extractelement <3 x float> %t465, i64 2
  %t473 = fmul contract float %t467, 1.600000e+01
  %t474 = fmul contract float %t466, 1.600000e+01
  %t475 = fmul contract float %t468, 1.600000e+01
  %t476 = fptoui float %t473 to i32
  %t477 = freeze i32 %t476
  %t478 = fptoui float %t474 to i32
  %t479 = freeze i32 %t478
  %t480 = fptoui float %t475 to i32
  %t481 = freeze i32 %t480
  br label %b22

b22:                                              ; preds = %b21, %b17
  %p310 = phi i32 [ %p250, %b17 ], [ 0, %b21 ]
  %p311 = phi i32 [ %p251, %b17 ], [ %t477, %b21 ]
  %p312.in = phi i32 [ %t448, %b17 ], [ %t479, %b21 ]
  %p313.in = phi i32 [ %t449, %b17 ], [ %t481, %b21 ]
  %p314 = phi float [ %t450, %b17 ], [ 0.000000e+00, %b21 ]
  %p313 = bitcast i32 %p313.in to float
  %p312 = bitcast i32 %p312.in to float
  %t490 = tail call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %t144, i32 1888, i32 0) #11
  %t492 = fsub contract float %t210, %t490
  %t493 = tail call i1 @llvm.amdgcn.live.mask()
  br i1 %t493, label %b23, label %b25

b23:                                              ; preds = %b22
  %t500 = tail call float @llvm.amdgcn.interp.mov(i32 2, i32 1, i32 3, i32 %primitive_mask)
  %t501 = bitcast float %t500 to i32
  %t502 = and i32 %t501, 3
  %t503 = sitofp i32 %t502 to float
  %t496 = tail call float @llvm.amdgcn.interp.p1(float %t0, i32 1, i32 2, i32 %primitive_mask)
  %t497 = tail call float @llvm.amdgcn.interp.p2(float %t496, float %t1, i32 1, i32 2, i32 %primitive_mask)
  %t510 = tail call float @llvm.amdgcn.image.sample.l.2d.f32.f32(i32 2, float %t15, float %t497, float %t503, <8 x i32> %t42, <4 x i32> %t45, i1 false, i32 0, i32 0)
  %t515 = fcmp oge float %t510, 2.500000e-01
  %phi.cast = zext i1 %t515 to i32
  br label %b25

b25:                                              ; preds = %b22, %b23
  %p329 = phi i32 [ %phi.cast, %b23 ], [ 0, %b22 ]
  %t517 = tail call i32 asm sideeffect "; 517", "=v,0"(i32 %p329) #12
  %t518 = tail call i32 @llvm.amdgcn.softwqm.i32(i32 %t517)
  %t519 = tail call i64 @llvm.amdgcn.icmp.i64.i32(i32 %t518, i32 0, i32 33)
  %t521 = trunc i64 %t519 to i32
  %extelt.offset = lshr i64 %t519, 32
  %t522 = trunc i64 %extelt.offset to i32
  %t523 = add i32 %p310, %t521
  %t524 = add i32 %p311, %t522
  %t525 = getelementptr i8, i8 addrspace(4)* %push_constants, i64 16
  %t526 = bitcast i8 addrspace(4)* %t525 to i32 addrspace(4)*
  %t527 = load i32, i32 addrspace(4)* %t526, align 4, !invariant.load !0
  %t528 = icmp ne i32 %t527, 0
  %t532 = shl i32 %t154, 4
  %t533 = and i32 %t532, 112
  %t538 = add nuw nsw i32 %t533, 800
  %t539 = tail call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %t144, i32 %t538, i32 0) #11
  %t540 = icmp ne i32 %t539, 0
  %t541 = xor i1 %t528, %t540
  %t542 = zext i1 %t541 to i32
  %t543 = add i32 %t524, %t542
  br label %b27

b27:                                              ; preds = %b1, %b25
  %p350 = phi float [ %t165, %b25 ], [ 0.000000e+00, %b1 ]
  %p351 = phi float [ %t492, %b25 ], [ %t108, %b1 ]
  %p352 = phi i32 [ %t523, %b25 ], [ 0, %b1 ]
  %p353 = phi i32 [ %t543, %b25 ], [ 0, %b1 ]
  %p354 = phi float [ %p312, %b25 ], [ 0.000000e+00, %b1 ]
  %p355 = phi float [ %p313, %b25 ], [ 0.000000e+00, %b1 ]
  %p356 = phi float [ %p314, %b25 ], [ 0.000000e+00, %b1 ]
  %t544 = fcmp une float %p351, 0.000000e+00
  %t545 = zext i1 %t544 to i32
  br label %b28

b28:                                              ; preds = %b28, %b27
  %p360 = phi i32 [ 0, %b27 ], [ %t553.15, %b28 ]
  %p361 = phi i32 [ 0, %b27 ], [ %t552, %b28 ]
  %t547 = tail call i32 asm sideeffect "; 547", "=v,0"(i32 %t545) #12
  %t548 = tail call i32 @llvm.amdgcn.softwqm.i32(i32 %t547)
  %t550 = tail call i32 @llvm.amdgcn.readlane(i32 %t548, i32 %p360)
  %t551 = icmp eq i32 %p360, 0
  %t552 = select i1 %t551, i32 %t550, i32 %p361
  %t547.1 = tail call i32 asm sideeffect "; 547", "=v,0"(i32 %t545) #12
  %t547.2 = tail call i32 asm sideeffect "; 547", "=v,0"(i32 %t545) #12
  %t547.3 = tail call i32 asm sideeffect "; 547", "=v,0"(i32 %t545) #12
  %t547.4 = tail call i32 asm sideeffect "; 547", "=v,0"(i32 %t545) #12
  %t547.5 = tail call i32 asm sideeffect "; 547", "=v,0"(i32 %t545) #12
  %t547.6 = tail call i32 asm sideeffect "; 547", "=v,0"(i32 %t545) #12
  %t547.7 = tail call i32 asm sideeffect "; 547", "=v,0"(i32 %t545) #12
  %t547.8 = tail call i32 asm sideeffect "; 547", "=v,0"(i32 %t545) #12
  %t547.9 = tail call i32 asm sideeffect "; 547", "=v,0"(i32 %t545) #12
  %t547.10 = tail call i32 asm sideeffect "; 547", "=v,0"(i32 %t545) #12
  %t547.11 = tail call i32 asm sideeffect "; 547", "=v,0"(i32 %t545) #12
  %t547.12 = tail call i32 asm sideeffect "; 547", "=v,0"(i32 %t545) #12
  %t547.13 = tail call i32 asm sideeffect "; 547", "=v,0"(i32 %t545) #12
  %t547.14 = tail call i32 asm sideeffect "; 547", "=v,0"(i32 %t545) #12
  %t547.15 = tail call i32 asm sideeffect "; 547", "=v,0"(i32 %t545) #12
  %t553.15 = add nuw nsw i32 %p360, 16
  %t554.15 = icmp eq i32 %t553.15, 64
  br i1 %t554.15, label %b33, label %b28

b33:                                              ; preds = %b28, %b33
  %p371 = phi i32 [ %t564.15, %b33 ], [ 0, %b28 ]
  %p372 = phi i32 [ %t563, %b33 ], [ 0, %b28 ]
  %t558 = tail call i32 asm sideeffect "; 558", "=v,0"(i32 %t545) #12
  %t559 = tail call i32 @llvm.amdgcn.softwqm.i32(i32 %t558)
  %t561 = tail call i32 @llvm.amdgcn.readlane(i32 %t559, i32 %p371)
  %t562 = icmp eq i32 %p371, 0
  %t563 = select i1 %t562, i32 %t561, i32 %p372
  %t558.1 = tail call i32 asm sideeffect "; 558", "=v,0"(i32 %t545) #12
  %t558.2 = tail call i32 asm sideeffect "; 558", "=v,0"(i32 %t545) #12
  %t558.3 = tail call i32 asm sideeffect "; 558", "=v,0"(i32 %t545) #12
  %t558.4 = tail call i32 asm sideeffect "; 558", "=v,0"(i32 %t545) #12
  %t558.5 = tail call i32 asm sideeffect "; 558", "=v,0"(i32 %t545) #12
  %t558.6 = tail call i32 asm sideeffect "; 558", "=v,0"(i32 %t545) #12
  %t558.7 = tail call i32 asm sideeffect "; 558", "=v,0"(i32 %t545) #12
  %t558.8 = tail call i32 asm sideeffect "; 558", "=v,0"(i32 %t545) #12
  %t558.9 = tail call i32 asm sideeffect "; 558", "=v,0"(i32 %t545) #12
  %t558.10 = tail call i32 asm sideeffect "; 558", "=v,0"(i32 %t545) #12
  %t558.11 = tail call i32 asm sideeffect "; 558", "=v,0"(i32 %t545) #12
  %t558.12 = tail call i32 asm sideeffect "; 558", "=v,0"(i32 %t545) #12
  %t558.13 = tail call i32 asm sideeffect "; 558", "=v,0"(i32 %t545) #12
  %t558.14 = tail call i32 asm sideeffect "; 558", "=v,0"(i32 %t545) #12
  %t558.15 = tail call i32 asm sideeffect "; 558", "=v,0"(i32 %t545) #12
  %t564.15 = add nuw nsw i32 %p371, 16
  %t565.15 = icmp eq i32 %t564.15, 64
  br i1 %t565.15, label %b37, label %b33

b37:                                              ; preds = %b33
  %t555.not = icmp ne i32 %t552, 0
  %t566.not = icmp ne i32 %t563, 0
  %t567 = zext i1 %t555.not to i32
  %t568 = zext i1 %t566.not to i32
  %t569 = add i32 %p352, %t567
  %t570 = add i32 %p353, %t568
  %t571 = bitcast i32 %t569 to float
  %t572 = bitcast i32 %t570 to float
  br label %b39

b39:                                              ; preds = %b0, %b37
  %p384 = phi float [ %p350, %b37 ], [ 0.000000e+00, %b0 ]
  %p385 = phi float [ %t571, %b37 ], [ 0.000000e+00, %b0 ]
  %p386 = phi float [ %t572, %b37 ], [ 0.000000e+00, %b0 ]
  %p387 = phi float [ %p354, %b37 ], [ 0.000000e+00, %b0 ]
  %p388 = phi float [ %p355, %b37 ], [ 0.000000e+00, %b0 ]
  %p389 = phi float [ %p356, %b37 ], [ 0.000000e+00, %b0 ]
  tail call void @llvm.amdgcn.exp.f32(i32 0, i32 15, float 0.000000e+00, float %p389, float %p384, float 0.000000e+00, i1 false, i1 false)
  tail call void @llvm.amdgcn.exp.f32(i32 1, i32 15, float %p385, float %p386, float %p387, float %p388, i1 true, i1 true)
  ret void
}

; Function Attrs: mustprogress nofree nounwind readonly willreturn
declare <4 x float> @llvm.amdgcn.image.gather4.lz.2d.v4f32.f32(i32 immarg, float, float, <8 x i32>, <4 x i32>, i1 immarg, i32 immarg, i32 immarg) #1

; Function Attrs: mustprogress nofree nosync nounwind readnone speculatable willreturn
declare float @llvm.amdgcn.interp.mov(i32 immarg, i32 immarg, i32 immarg, i32) #2

; Function Attrs: mustprogress nofree nosync nounwind readnone speculatable willreturn
declare float @llvm.amdgcn.interp.p1(float, i32 immarg, i32 immarg, i32) #2

; Function Attrs: mustprogress nofree nosync nounwind readnone speculatable willreturn
declare float @llvm.amdgcn.interp.p2(float, float, i32 immarg, i32 immarg, i32) #2

; Function Attrs: mustprogress nofree nosync nounwind readnone willreturn
declare float @llvm.amdgcn.s.buffer.load.f32(<4 x i32>, i32, i32 immarg) #3

; Function Attrs: mustprogress nofree nosync nounwind readnone speculatable willreturn
declare float @llvm.amdgcn.wqm.f32(float) #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind readnone speculatable willreturn
declare float @llvm.fabs.f32(float) #4

; Function Attrs: mustprogress nocallback nofree nosync nounwind readnone speculatable willreturn
declare float @llvm.fma.f32(float, float, float) #4

; Function Attrs: mustprogress nocallback nofree nosync nounwind readnone speculatable willreturn
declare float @llvm.maxnum.f32(float, float) #4

; Function Attrs: mustprogress nocallback nofree nosync nounwind readnone speculatable willreturn
declare float @llvm.minnum.f32(float, float) #4

; Function Attrs: inaccessiblememonly mustprogress nofree nounwind readonly willreturn
declare i1 @llvm.amdgcn.live.mask() #5

; Function Attrs: convergent mustprogress nofree nounwind readnone willreturn
declare i32 @llvm.amdgcn.ds.swizzle(i32, i32 immarg) #6

; Function Attrs: mustprogress nofree nosync nounwind readnone willreturn
declare i32 @llvm.amdgcn.mbcnt.hi(i32, i32) #3

; Function Attrs: mustprogress nofree nosync nounwind readnone willreturn
declare i32 @llvm.amdgcn.mbcnt.lo(i32, i32) #3

; Function Attrs: convergent mustprogress nofree nounwind readnone willreturn
declare i32 @llvm.amdgcn.readlane(i32, i32) #6

; Function Attrs: mustprogress nofree nosync nounwind readnone willreturn
declare i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32>, i32, i32 immarg) #3

; Function Attrs: convergent mustprogress nofree nounwind readnone willreturn
declare i32 @llvm.amdgcn.set.inactive.i32(i32, i32) #6

; Function Attrs: mustprogress nofree nosync nounwind readnone speculatable willreturn
declare i32 @llvm.amdgcn.softwqm.i32(i32) #2

; Function Attrs: convergent mustprogress nofree nounwind readnone speculatable willreturn
declare i32 @llvm.amdgcn.strict.wwm.i32(i32) #7

; Function Attrs: mustprogress nocallback nofree nosync nounwind readnone speculatable willreturn
declare i32 @llvm.ctlz.i32(i32, i1 immarg) #4

; Function Attrs: mustprogress nocallback nofree nosync nounwind readnone speculatable willreturn
declare i32 @llvm.ctpop.i32(i32) #4

; Function Attrs: convergent mustprogress nofree nounwind readnone willreturn
declare i64 @llvm.amdgcn.icmp.i64.i32(i32, i32, i32 immarg) #6

; Function Attrs: inaccessiblememonly mustprogress nounwind willreturn writeonly
declare void @llvm.amdgcn.exp.f32(i32 immarg, i32 immarg, float, float, float, float, i1 immarg, i1 immarg) #8

; Function Attrs: nounwind readonly willreturn
declare float @llvm.amdgcn.image.sample.2d.f32.f32(i32 immarg, float, float, <8 x i32>, <4 x i32>, i1 immarg, i32 immarg, i32 immarg) #9

; Function Attrs: nounwind readonly willreturn
declare float @llvm.amdgcn.image.load.mip.2d.f32.i32(i32 immarg, i32, i32, i32, <8 x i32>, i32 immarg, i32 immarg) #9

; Function Attrs: nounwind readnone willreturn
declare float @llvm.amdgcn.image.getresinfo.2d.f32.i32(i32 immarg, i32, <8 x i32>, i32 immarg, i32 immarg) #10

; Function Attrs: nounwind readonly willreturn
declare float @llvm.amdgcn.image.sample.l.2d.f32.f32(i32 immarg, float, float, float, <8 x i32>, <4 x i32>, i1 immarg, i32 immarg, i32 immarg) #9

; Function Attrs: nounwind readonly willreturn
declare <3 x float> @llvm.amdgcn.image.sample.lz.2d.v3f32.f32(i32 immarg, float, float, <8 x i32>, <4 x i32>, i1 immarg, i32 immarg, i32 immarg) #9

attributes #0 = { nounwind "amdgpu-num-sgpr"="48" "amdgpu-num-vgpr"="28" "no-jump-tables"="true" "target-cpu"="bonaire" }
attributes #1 = { mustprogress nofree nounwind readonly willreturn "target-cpu"="bonaire" }
attributes #2 = { mustprogress nofree nosync nounwind readnone speculatable willreturn "target-cpu"="bonaire" }
attributes #3 = { mustprogress nofree nosync nounwind readnone willreturn "target-cpu"="bonaire" }
attributes #4 = { mustprogress nocallback nofree nosync nounwind readnone speculatable willreturn "target-cpu"="bonaire" }
attributes #5 = { inaccessiblememonly mustprogress nofree nounwind readonly willreturn "target-cpu"="bonaire" }
attributes #6 = { convergent mustprogress nofree nounwind readnone willreturn "target-cpu"="bonaire" }
attributes #7 = { convergent mustprogress nofree nounwind readnone speculatable willreturn "target-cpu"="bonaire" }
attributes #8 = { inaccessiblememonly mustprogress nounwind willreturn writeonly "target-cpu"="bonaire" }
attributes #9 = { nounwind readonly willreturn }
attributes #10 = { nounwind readnone willreturn }
attributes #11 = { nomerge }
attributes #12 = { convergent nounwind }

!0 = !{}
!1 = !{i32 0, i32 33}
