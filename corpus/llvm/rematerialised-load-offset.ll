; llc -mtriple=amdgcn-- -mcpu=tahiti -O2
; ModuleID = '<stdin>'
source_filename = "<stdin>"
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn-unknown-unknown"

; Function Attrs: nounwind
define amdgpu_vs void @main(ptr addrspace(4) inreg %table, ptr addrspace(4) inreg %push_constants, i32 inreg %base_vertex, i32 inreg %base_instance, i32 %vertex_id, i32 %instance_id) #0 {
b0:
  %t0 = add i32 %vertex_id, %base_vertex
  %t1 = getelementptr i8, ptr addrspace(4) %table, i32 144
  %t3 = load <4 x i32>, ptr addrspace(4) %t1, align 16, !invariant.load !0
  %t4 = call <4 x float> @llvm.amdgcn.struct.buffer.load.format.v4f32(<4 x i32> %t3, i32 %t0, i32 0, i32 0, i32 0)
  %t5 = extractelement <4 x float> %t4, i32 0
  %t6 = extractelement <4 x float> %t4, i32 1
  %t7 = extractelement <4 x float> %t4, i32 2
  %t8 = getelementptr i8, ptr addrspace(4) %table, i32 128
  %t10 = load <4 x i32>, ptr addrspace(4) %t8, align 16, !invariant.load !0
  %t11 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t10, i32 28, i32 0, i32 0)
  %t12 = and i32 %t11, 3
  %t13 = add i32 %t12, 9
  %t14 = shl i32 %t13, 2
  %t15 = getelementptr i8, ptr addrspace(4) %table, i32 64
  %t17 = load <4 x i32>, ptr addrspace(4) %t15, align 16, !invariant.load !0
  %t18 = add i32 %t14, 20
  %t19 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t17, i32 %t18, i32 0, i32 0)
  %t20 = and i32 %t19, 3
  %t21 = or i32 %t20, 8
  %t22 = sub i32 %t21, 7
  %t23 = shl i32 %t22, 4
  %t24 = getelementptr i8, ptr addrspace(4) %table, i32 96
  %t26 = load <4 x i32>, ptr addrspace(4) %t24, align 16, !invariant.load !0
  %t27 = add i32 %t23, 1060
  %t28 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t26, i32 %t27, i32 0, i32 0)
  %t32 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t26, i32 1052, i32 0, i32 0)
  %t33 = and i32 %t32, 1
  %t35 = mul i32 %t33, 16
  %t37 = getelementptr i8, ptr addrspace(4) %table, i32 %t35, !amdgpu.uniform !0
  %t39 = load <4 x i32>, ptr addrspace(4) %t37, align 16, !invariant.load !0
  %t40 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t39, i32 0, i32 0, i32 0)
  %t41 = add i32 %t28, %t40
  %t42 = and i32 %t41, 3
  %t44 = mul i32 %t42, 16
  %t45 = add i32 %t44, 32
  %t46 = getelementptr i8, ptr addrspace(4) %table, i32 %t45, !amdgpu.uniform !0
  %t48 = load <4 x i32>, ptr addrspace(4) %t46, align 16, !invariant.load !0
  %t49 = call <2 x float> @llvm.amdgcn.raw.buffer.load.v2f32(<4 x i32> %t48, i32 8, i32 0, i32 0)
  %t50 = extractelement <2 x float> %t49, i32 0
  %t51 = extractelement <2 x float> %t49, i32 1
  %t55 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t26, i32 1040, i32 0, i32 0)
  %t56 = and i32 %t55, 1
  %t61 = and i32 %t55, 3
  %t63 = mul i32 %t61, 16
  %t64 = add i32 %t63, 32
  %t65 = getelementptr i8, ptr addrspace(4) %table, i32 %t64, !amdgpu.uniform !0
  %t67 = load <4 x i32>, ptr addrspace(4) %t65, align 16, !invariant.load !0
  %t68 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t67, i32 44, i32 0, i32 0)
  %t69 = and i32 %t68, 7
  %t70 = shl i32 %t69, 2
  %t72 = mul i32 %t56, 16
  %t74 = getelementptr i8, ptr addrspace(4) %table, i32 %t72, !amdgpu.uniform !0
  %t76 = load <4 x i32>, ptr addrspace(4) %t74, align 16, !invariant.load !0
  %t77 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t76, i32 %t70, i32 0, i32 0)
  %t78 = and i32 %t77, 7
  %t79 = add i32 %t78, 51
  %t80 = shl i32 %t79, 4
  %t84 = call <2 x float> @llvm.amdgcn.raw.buffer.load.v2f32(<4 x i32> %t26, i32 %t80, i32 0, i32 0)
  %t85 = extractelement <2 x float> %t84, i32 0
  %t86 = extractelement <2 x float> %t84, i32 1
  %t87 = fmul float %t50, %t85
  %t88 = fmul float %t51, %t86
  %t92 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t26, i32 1048, i32 0, i32 0)
  %t93 = and i32 %t92, 3
  %t95 = mul i32 %t93, 16
  %t96 = add i32 %t95, 32
  %t97 = getelementptr i8, ptr addrspace(4) %table, i32 %t96, !amdgpu.uniform !0
  %t99 = load <4 x i32>, ptr addrspace(4) %t97, align 16, !invariant.load !0
  %t100 = call <2 x float> @llvm.amdgcn.raw.buffer.load.v2f32(<4 x i32> %t99, i32 8, i32 0, i32 0)
  %t101 = extractelement <2 x float> %t100, i32 0
  %t102 = extractelement <2 x float> %t100, i32 1
  %t103 = fadd float %t87, %t102
  %t104 = fadd float %t88, %t101
  %t105 = getelementptr i8, ptr addrspace(4) %table, i32 112
  %t107 = load <4 x i32>, ptr addrspace(4) %t105, align 16, !invariant.load !0
  %t108 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t107, i32 28, i32 0, i32 0)
  %t109 = bitcast float %t6 to i32
  %t110 = add i32 %t108, %t109
  %t111 = and i32 %t110, 1
  %t113 = mul i32 %t111, 16
  %t114 = add i32 %t113, 112
  %t115 = getelementptr i8, ptr addrspace(4) %table, i32 %t114
  %t117 = load <4 x i32>, ptr addrspace(4) %t115, align 16, !invariant.load !0
  %t118 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t117, i32 24, i32 0, i32 0)
  %t122 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t26, i32 1212, i32 0, i32 0)
  %t123 = and i32 %t122, 3
  %t127 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t26, i32 1204, i32 0, i32 0)
  %t128 = and i32 %t127, 15
  %t129 = shl i32 %t128, 2
  %t131 = mul i32 %t123, 16
  %t132 = add i32 %t131, 32
  %t133 = getelementptr i8, ptr addrspace(4) %table, i32 %t132, !amdgpu.uniform !0
  %t135 = load <4 x i32>, ptr addrspace(4) %t133, align 16, !invariant.load !0
  %t136 = add i32 %t129, 20
  %t137 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t135, i32 %t136, i32 0, i32 0)
  %t138 = sub i32 %t118, %t137
  %t139 = and i32 %t138, 1
  %t140 = bitcast float %t5 to i32
  %t141 = and i32 %t140, 1
  %t142 = getelementptr i8, ptr addrspace(4) %table, i32 32
  %t144 = load <4 x i32>, ptr addrspace(4) %t142, align 16, !invariant.load !0
  %t145 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t144, i32 16, i32 0, i32 0)
  %t146 = and i32 %t145, 1
  %t148 = mul i32 %t146, 16
  %t149 = add i32 %t148, 112
  %t150 = getelementptr i8, ptr addrspace(4) %table, i32 %t149, !amdgpu.uniform !0
  %t152 = load <4 x i32>, ptr addrspace(4) %t150, align 16, !invariant.load !0
  %t153 = call float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32> %t152, i32 4, i32 0, i32 0)
  %t154 = fmul float %t153, 8.000000e+00
  %t155 = fptosi float %t154 to i32
  %t156 = freeze i32 %t155
  %t157 = and i32 %t156, 7
  %t158 = shl i32 %t157, 2
  %t160 = mul i32 %t141, 16
  %t162 = getelementptr i8, ptr addrspace(4) %table, i32 %t160
  %t164 = load <4 x i32>, ptr addrspace(4) %t162, align 16, !invariant.load !0
  %t165 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t164, i32 %t158, i32 0, i32 0)
  %t166 = and i32 %t165, 7
  %t167 = shl i32 %t166, 2
  %t169 = mul i32 %t139, 16
  %t171 = getelementptr i8, ptr addrspace(4) %table, i32 %t169
  %t173 = load <4 x i32>, ptr addrspace(4) %t171, align 16, !invariant.load !0
  %t174 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t173, i32 %t167, i32 0, i32 0)
  %t176 = xor i32 %t174, %t109
  %t180 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t144, i32 32, i32 0, i32 0)
  %t181 = and i32 %t180, 1
  %t182 = getelementptr i8, ptr addrspace(4) %table, i32 16
  %t184 = load <4 x i32>, ptr addrspace(4) %t182, align 16, !invariant.load !0
  %t185 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t184, i32 4, i32 0, i32 0)
  %t186 = and i32 %t185, 7
  %t187 = shl i32 %t186, 2
  %t189 = mul i32 %t181, 16
  %t191 = getelementptr i8, ptr addrspace(4) %table, i32 %t189, !amdgpu.uniform !0
  %t193 = load <4 x i32>, ptr addrspace(4) %t191, align 16, !invariant.load !0
  %t194 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t193, i32 %t187, i32 0, i32 0)
  %t195 = and i32 %t194, 3
  %t197 = mul i32 %t195, 16
  %t198 = add i32 %t197, 32
  %t199 = getelementptr i8, ptr addrspace(4) %table, i32 %t198, !amdgpu.uniform !0
  %t201 = load <4 x i32>, ptr addrspace(4) %t199, align 16, !invariant.load !0
  %t202 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t201, i32 64, i32 0, i32 0)
  %t203 = and i32 %t202, 3
  %t205 = mul i32 %t203, 16
  %t206 = add i32 %t205, 32
  %t207 = getelementptr i8, ptr addrspace(4) %table, i32 %t206, !amdgpu.uniform !0
  %t209 = load <4 x i32>, ptr addrspace(4) %t207, align 16, !invariant.load !0
  %t210 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t209, i32 16, i32 0, i32 0)
  %t211 = and i32 %t210, 1
  %t213 = mul i32 %t211, 16
  %t214 = add i32 %t213, 112
  %t215 = getelementptr i8, ptr addrspace(4) %table, i32 %t214, !amdgpu.uniform !0
  %t217 = load <4 x i32>, ptr addrspace(4) %t215, align 16, !invariant.load !0
  %t218 = call <4 x float> @llvm.amdgcn.raw.buffer.load.v4f32(<4 x i32> %t217, i32 0, i32 0, i32 0)
  %t219 = extractelement <4 x float> %t218, i32 0
  %t220 = extractelement <4 x float> %t218, i32 1
  %t221 = extractelement <4 x float> %t218, i32 2
  %t222 = extractelement <4 x float> %t218, i32 3
  %t223 = fadd float %t222, -2.000000e+00
  %t224 = fadd float %t219, -2.000000e+00
  %t225 = fadd float %t221, -2.000000e+00
  %t226 = fadd float %t220, -2.000000e+00
  %t227 = call float @llvm.fabs.f32(float %t223)
  %t228 = call float @llvm.fabs.f32(float %t224)
  %t229 = call float @llvm.fabs.f32(float %t225)
  %t230 = call float @llvm.fabs.f32(float %t226)
  %t235 = and i32 %t127, 3
  %t237 = mul i32 %t235, 16
  %t238 = add i32 %t237, 32
  %t239 = getelementptr i8, ptr addrspace(4) %table, i32 %t238, !amdgpu.uniform !0
  %t241 = load <4 x i32>, ptr addrspace(4) %t239, align 16, !invariant.load !0
  %t242 = call float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32> %t241, i32 4, i32 0, i32 0)
  %t243 = bitcast float %t7 to i32
  %t244 = and i32 %t243, 3
  %t245 = add i32 %t244, 3
  %t246 = shl i32 %t245, 4
  %t250 = add i32 %t246, 1056
  %t251 = call <4 x i32> @llvm.amdgcn.raw.buffer.load.v4i32(<4 x i32> %t26, i32 %t250, i32 0, i32 0)
  %t252 = extractelement <4 x i32> %t251, i32 0
  %t253 = extractelement <4 x i32> %t251, i32 1
  %t254 = extractelement <4 x i32> %t251, i32 2
  %t255 = extractelement <4 x i32> %t251, i32 3
  %t256 = and i32 %t252, 63
  %t257 = and i32 %t253, 63
  %t258 = and i32 %t254, 63
  %t259 = and i32 %t255, 63
  %t260 = sitofp i32 %t256 to float
  %t261 = sitofp i32 %t257 to float
  %t262 = sitofp i32 %t258 to float
  %t263 = sitofp i32 %t259 to float
  %t264 = fmul float %t260, 2.500000e-01
  %t265 = fmul float %t261, 2.500000e-01
  %t266 = fmul float %t262, 2.500000e-01
  %t267 = fmul float %t263, 2.500000e-01
  %t268 = fcmp olt float %t264, %t242
  %t269 = select i1 %t268, float 0.000000e+00, float 1.000000e+00
  %t270 = fcmp olt float %t265, %t242
  %t271 = select i1 %t270, float 0.000000e+00, float 1.000000e+00
  %t272 = fcmp olt float %t266, %t242
  %t273 = select i1 %t272, float 0.000000e+00, float 1.000000e+00
  %t274 = fcmp olt float %t267, %t242
  %t275 = select i1 %t274, float 0.000000e+00, float 1.000000e+00
  %t276 = fmul float %t227, %t269
  %t277 = fmul float %t228, %t271
  %t278 = fadd float %t276, %t277
  %t279 = fmul float %t229, %t273
  %t280 = fadd float %t278, %t279
  %t281 = fmul float %t230, %t275
  %t282 = fadd float %t280, %t281
  %t283 = call float @llvm.fabs.f32(float %t282)
  %t284 = fmul float %t283, 8.000000e+00
  %t285 = fptosi float %t284 to i32
  %t286 = freeze i32 %t285
  %t287 = and i32 %t286, 3
  %t288 = add i32 %t287, 4
  %t289 = shl i32 %t288, 2
  %t292 = load <4 x i32>, ptr addrspace(4) %table, align 16, !invariant.load !0
  %t293 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t292, i32 %t289, i32 0, i32 0)
  %t294 = icmp sge i32 %t293, 12
  %t295 = xor i1 %t294, true
  br i1 %t295, label %b1, label %b3

b1:                                               ; preds = %b0
  %t296 = fcmp oge float %t283, 5.000000e-01
  %t297 = fcmp oge float %t283, -2.500000e-01
  br label %b3

b3:                                               ; preds = %b0, %b1
  %p187 = phi i1 [ %t297, %b1 ], [ %t294, %b0 ]
  br i1 %p187, label %b4, label %b6

b4:                                               ; preds = %b3
  %t299 = getelementptr i8, ptr addrspace(4) %table, i32 80
  %t301 = load <4 x i32>, ptr addrspace(4) %t299, align 16, !invariant.load !0
  %t302 = call float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32> %t301, i32 8, i32 0, i32 0)
  %t303 = fadd float %t283, %t302
  %t304 = fadd float 0.000000e+00, %t303
  br label %b6

b6:                                               ; preds = %b3, %b4
  %p192 = phi float [ %t304, %b4 ], [ 0.000000e+00, %b3 ]
  %t308 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t26, i32 1168, i32 0, i32 0)
  %t309 = and i32 %t308, 3
  %t311 = mul i32 %t309, 16
  %t312 = add i32 %t311, 32
  %t313 = getelementptr i8, ptr addrspace(4) %table, i32 %t312, !amdgpu.uniform !0
  %t315 = load <4 x i32>, ptr addrspace(4) %t313, align 16, !invariant.load !0
  %t316 = call <4 x float> @llvm.amdgcn.raw.buffer.load.v4f32(<4 x i32> %t315, i32 0, i32 0, i32 0)
  %t317 = extractelement <4 x float> %t316, i32 0
  %t318 = extractelement <4 x float> %t316, i32 1
  %t319 = extractelement <4 x float> %t316, i32 2
  %t320 = extractelement <4 x float> %t316, i32 3
  %t332 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t39, i32 20, i32 0, i32 0)
  %t333 = uitofp i32 %t332 to float
  %t345 = call float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32> %t152, i32 8, i32 0, i32 0)
  %t349 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t26, i32 1044, i32 0, i32 0)
  %t350 = and i32 %t349, 3
  %t352 = mul i32 %t350, 16
  %t353 = add i32 %t352, 32
  %t354 = getelementptr i8, ptr addrspace(4) %table, i32 %t353, !amdgpu.uniform !0
  %t356 = load <4 x i32>, ptr addrspace(4) %t354, align 16, !invariant.load !0
  %t357 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t356, i32 16, i32 0, i32 0)
  %t358 = and i32 %t357, 15
  %t359 = sub i32 %t358, 7
  %t360 = sitofp i32 %t359 to float
  %t361 = fmul float %t360, 2.500000e-01
  %t362 = getelementptr i8, ptr addrspace(4) %table, i32 80
  %t364 = load <4 x i32>, ptr addrspace(4) %t362, align 16, !invariant.load !0
  %t365 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t364, i32 64, i32 0, i32 0)
  %t366 = and i32 %t365, 1
  %t368 = mul i32 %t366, 16
  %t369 = add i32 %t368, 112
  %t370 = getelementptr i8, ptr addrspace(4) %table, i32 %t369, !amdgpu.uniform !0
  %t372 = load <4 x i32>, ptr addrspace(4) %t370, align 16, !invariant.load !0
  %t373 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t372, i32 16, i32 0, i32 0)
  %t374 = and i32 %t373, 3
  %t376 = mul i32 %t374, 16
  %t377 = add i32 %t376, 32
  %t378 = getelementptr i8, ptr addrspace(4) %table, i32 %t377, !amdgpu.uniform !0
  %t380 = load <4 x i32>, ptr addrspace(4) %t378, align 16, !invariant.load !0
  %t381 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t380, i32 16, i32 0, i32 0)
  %t382 = and i32 %t381, 1
  %t384 = mul i32 %t382, 16
  %t386 = getelementptr i8, ptr addrspace(4) %table, i32 %t384, !amdgpu.uniform !0
  %t388 = load <4 x i32>, ptr addrspace(4) %t386, align 16, !invariant.load !0
  %t389 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t388, i32 8, i32 0, i32 0)
  %t390 = and i32 %t389, 3
  %t392 = mul i32 %t390, 16
  %t393 = add i32 %t392, 32
  %t394 = getelementptr i8, ptr addrspace(4) %table, i32 %t393, !amdgpu.uniform !0
  %t396 = load <4 x i32>, ptr addrspace(4) %t394, align 16, !invariant.load !0
  %t397 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t396, i32 16, i32 0, i32 0)
  %t398 = and i32 %t397, 7
  %t399 = add i32 %t398, 55
  %t400 = shl i32 %t399, 4
  %t404 = call float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32> %t26, i32 %t400, i32 0, i32 0)
  %t405 = fmul float %t317, %t333
  %t406 = fmul float %t318, %t345
  %t407 = fadd float %t405, %t406
  %t408 = fmul float %t319, %t361
  %t409 = fadd float %t407, %t408
  %t410 = fmul float %t320, %t404
  %t411 = fadd float %t409, %t410
  %t412 = call float @llvm.amdgcn.fract.f32(float %t411)
  %t416 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t10, i32 16, i32 0, i32 0)
  %t417 = shl i32 %t416, 4
  %t421 = add i32 %t417, 1056
  %t422 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t26, i32 %t421, i32 0, i32 0)
  %t423 = and i32 %t422, 1
  %t424 = fptosi float %t412 to i32
  %t425 = freeze i32 %t424
  %t426 = shl i32 %t425, 2
  %t430 = add i32 %t426, 20
  %t431 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t144, i32 %t430, i32 0, i32 0)
  %t432 = and i32 %t431, 7
  %t433 = shl i32 %t432, 2
  %t437 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t184, i32 %t433, i32 0, i32 0)
  %t438 = and i32 %t437, 3
  %t439 = add i32 %t438, 2
  %t440 = shl i32 %t439, 2
  %t442 = mul i32 %t423, 16
  %t444 = getelementptr i8, ptr addrspace(4) %table, i32 %t442, !amdgpu.uniform !0
  %t446 = load <4 x i32>, ptr addrspace(4) %t444, align 16, !invariant.load !0
  %t447 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t446, i32 %t440, i32 0, i32 0)
  %t448 = and i32 %t447, 3
  %t449 = icmp ne i32 %t448, 0
  %t455 = icmp ne i32 %t176, 0
  %t462 = insertelement <2 x float> undef, float %t103, i32 0
  %t463 = insertelement <2 x float> %t462, float %t104, i32 1
  br label %b7

b7:                                               ; preds = %b10, %b6
  %p264 = phi <2 x float> [ zeroinitializer, %b6 ], [ %t470, %b10 ]
  %p266 = phi i32 [ 0, %b6 ], [ %t468, %b10 ]
  %t452 = extractelement <2 x float> %p264, i32 0
  %t453 = extractelement <2 x float> %p264, i32 1
  %t454 = icmp slt i32 %p266, 4
  %t456 = and i1 %t454, %t455
  %t457 = xor i1 %t456, true
  br i1 %t457, label %b8, label %b10

b8:                                               ; preds = %b7
  %t458 = insertelement <2 x float> undef, float %t452, i32 0
  %t459 = insertelement <2 x float> %t458, float %t453, i32 1
  call void @llvm.amdgcn.exp.f32(i32 12, i32 15, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, i1 true, i1 false)
  call void @llvm.amdgcn.exp.f32(i32 32, i32 15, float %t452, float %t453, float 0.000000e+00, float %p192, i1 false, i1 false)
  call void @llvm.amdgcn.exp.f32(i32 33, i32 15, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, i1 false, i1 false)
  ret void

b10:                                              ; preds = %b7
  %t461.t463 = select i1 %t449, <2 x float> zeroinitializer, <2 x float> %t463
  %t464 = extractelement <2 x float> %t461.t463, i32 0
  %t465 = extractelement <2 x float> %t461.t463, i32 1
  %t466 = fadd float %t452, %t464
  %t467 = fadd float %t453, %t465
  %t468 = add i32 %p266, 1
  %t469 = insertelement <2 x float> undef, float %t466, i32 0
  %t470 = insertelement <2 x float> %t469, float %t467, i32 1
  br label %b7
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(read)
declare <2 x float> @llvm.amdgcn.raw.buffer.load.v2f32(<4 x i32>, i32, i32, i32 immarg) #1

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(read)
declare <4 x float> @llvm.amdgcn.raw.buffer.load.v4f32(<4 x i32>, i32, i32, i32 immarg) #1

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(read)
declare <4 x float> @llvm.amdgcn.struct.buffer.load.format.v4f32(<4 x i32>, i32, i32, i32, i32 immarg) #1

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(read)
declare <4 x i32> @llvm.amdgcn.raw.buffer.load.v4i32(<4 x i32>, i32, i32, i32 immarg) #1

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.amdgcn.fract.f32(float) #2

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(read)
declare float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32>, i32, i32, i32 immarg) #1

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.fabs.f32(float) #2

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(read)
declare i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32>, i32, i32, i32 immarg) #1

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.umin.i32(i32, i32) #2

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write)
declare void @llvm.amdgcn.exp.f32(i32 immarg, i32 immarg, float, float, float, float, i1 immarg, i1 immarg) #3

attributes #0 = { nounwind "amdgpu-num-sgpr"="48" "amdgpu-num-vgpr"="24" "denormal-fp-math-f32"="preserve-sign,preserve-sign" "no-jump-tables"="true" "target-cpu"="tahiti" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(read) "target-cpu"="tahiti" }
attributes #2 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) "target-cpu"="tahiti" }
attributes #3 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write) "target-cpu"="tahiti" }

!0 = !{}
