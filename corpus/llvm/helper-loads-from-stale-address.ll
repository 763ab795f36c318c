; llc -mtriple=amdgcn-- -mcpu=tahiti -O2
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn--"

define amdgpu_ps { i32, i32, i32, i32, i32, i32, float } @main_prolog(i8 addrspace(4)* inreg %table, i8 addrspace(4)* inreg %push_constants, i32 inreg %primitive_mask, i32 inreg %scratch_offset, <2 x float> %barycentrics0, <2 x float> %barycentrics1, <2 x float> %barycentrics2, <3 x float> %pull_model, <2 x float> %barycentrics3, <2 x float> %barycentrics4, <2 x float> %barycentrics5, float %line_stipple, float %position0, float %position1, float %position2, float %position3, i32 %front_face) nounwind "no-jump-tables"="true" "denormal-fp-math-f32"="preserve-sign,preserve-sign" "amdgpu-ps-wqm-outputs" {
b0:
  %t0 = call float @llvm.amdgcn.interp.mov(i32 2, i32 0, i32 1, i32 %primitive_mask)
  %t1 = ptrtoint i8 addrspace(4)* %table to i64
  %t2 = bitcast i64 %t1 to <2 x i32>
  %t3 = extractelement <2 x i32> %t2, i32 0
  %t4 = extractelement <2 x i32> %t2, i32 1
  %t5 = ptrtoint i8 addrspace(4)* %push_constants to i64
  %t6 = bitcast i64 %t5 to <2 x i32>
  %t7 = extractelement <2 x i32> %t6, i32 0
  %t8 = extractelement <2 x i32> %t6, i32 1
  %t9 = insertvalue { i32, i32, i32, i32, i32, i32, float } undef, i32 %t3, 0
  %t10 = insertvalue { i32, i32, i32, i32, i32, i32, float } %t9, i32 %t4, 1
  %t11 = insertvalue { i32, i32, i32, i32, i32, i32, float } %t10, i32 %t7, 2
  %t12 = insertvalue { i32, i32, i32, i32, i32, i32, float } %t11, i32 %t8, 3
  %t13 = insertvalue { i32, i32, i32, i32, i32, i32, float } %t12, i32 %primitive_mask, 4
  %t14 = insertvalue { i32, i32, i32, i32, i32, i32, float } %t13, i32 %scratch_offset, 5
  %t15 = insertvalue { i32, i32, i32, i32, i32, i32, float } %t14, float %t0, 6
  ret { i32, i32, i32, i32, i32, i32, float } %t15
}
define amdgpu_ps { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float } @main(i8 addrspace(4)* inreg %table, i8 addrspace(4)* inreg %push_constants, i32 inreg %primitive_mask, i32 inreg %scratch_offset, float %argument0) nounwind "no-jump-tables"="true" "denormal-fp-math-f32"="preserve-sign,preserve-sign" "InitialPSInputAddr"="16777215" {
b0:
  %array0 = alloca [21 x i32], align 4, addrspace(5)
  %t0 = bitcast float %argument0 to i32
  %t1 = and i32 %t0, 7
  %t2 = getelementptr inbounds [21 x i32], [21 x i32] addrspace(5)* %array0, i32 0, i32 0
  store i32 1, i32 addrspace(5)* %t2, align 4
  %t3 = getelementptr inbounds [21 x i32], [21 x i32] addrspace(5)* %array0, i32 0, i32 1
  store i32 1, i32 addrspace(5)* %t3, align 4
  %t4 = getelementptr inbounds [21 x i32], [21 x i32] addrspace(5)* %array0, i32 0, i32 2
  store i32 1, i32 addrspace(5)* %t4, align 4
  %t5 = getelementptr inbounds [21 x i32], [21 x i32] addrspace(5)* %array0, i32 0, i32 3
  store i32 1, i32 addrspace(5)* %t5, align 4
  %t6 = getelementptr inbounds [21 x i32], [21 x i32] addrspace(5)* %array0, i32 0, i32 4
  store i32 1, i32 addrspace(5)* %t6, align 4
  %t7 = getelementptr inbounds [21 x i32], [21 x i32] addrspace(5)* %array0, i32 0, i32 5
  store i32 1, i32 addrspace(5)* %t7, align 4
  %t8 = getelementptr inbounds [21 x i32], [21 x i32] addrspace(5)* %array0, i32 0, i32 6
  store i32 1, i32 addrspace(5)* %t8, align 4
  %t9 = getelementptr inbounds [21 x i32], [21 x i32] addrspace(5)* %array0, i32 0, i32 7
  store i32 1, i32 addrspace(5)* %t9, align 4
  %t10 = getelementptr inbounds [21 x i32], [21 x i32] addrspace(5)* %array0, i32 0, i32 8
  store i32 1, i32 addrspace(5)* %t10, align 4
  %t11 = getelementptr inbounds [21 x i32], [21 x i32] addrspace(5)* %array0, i32 0, i32 9
  store i32 1, i32 addrspace(5)* %t11, align 4
  %t12 = getelementptr inbounds [21 x i32], [21 x i32] addrspace(5)* %array0, i32 0, i32 10
  store i32 1, i32 addrspace(5)* %t12, align 4
  %t13 = getelementptr inbounds [21 x i32], [21 x i32] addrspace(5)* %array0, i32 0, i32 11
  store i32 1, i32 addrspace(5)* %t13, align 4
  %t14 = getelementptr inbounds [21 x i32], [21 x i32] addrspace(5)* %array0, i32 0, i32 12
  store i32 1, i32 addrspace(5)* %t14, align 4
  %t15 = getelementptr inbounds [21 x i32], [21 x i32] addrspace(5)* %array0, i32 0, i32 13
  store i32 1, i32 addrspace(5)* %t15, align 4
  %t16 = getelementptr inbounds [21 x i32], [21 x i32] addrspace(5)* %array0, i32 0, i32 14
  store i32 1, i32 addrspace(5)* %t16, align 4
  %t17 = getelementptr inbounds [21 x i32], [21 x i32] addrspace(5)* %array0, i32 0, i32 15
  store i32 1, i32 addrspace(5)* %t17, align 4
  %t18 = getelementptr inbounds [21 x i32], [21 x i32] addrspace(5)* %array0, i32 0, i32 16
  store i32 1, i32 addrspace(5)* %t18, align 4
  %t19 = getelementptr inbounds [21 x i32], [21 x i32] addrspace(5)* %array0, i32 0, i32 17
  store i32 1, i32 addrspace(5)* %t19, align 4
  %t20 = getelementptr inbounds [21 x i32], [21 x i32] addrspace(5)* %array0, i32 0, i32 18
  store i32 1, i32 addrspace(5)* %t20, align 4
  %t21 = getelementptr inbounds [21 x i32], [21 x i32] addrspace(5)* %array0, i32 0, i32 19
  store i32 1, i32 addrspace(5)* %t21, align 4
  %t22 = getelementptr inbounds [21 x i32], [21 x i32] addrspace(5)* %array0, i32 0, i32 20
  store i32 1, i32 addrspace(5)* %t22, align 4
  %t23 = call i32 @llvm.umin.i32(i32 %t1, i32 20)
  %t24 = getelementptr inbounds [21 x i32], [21 x i32] addrspace(5)* %array0, i32 0, i32 %t23
  %t25 = load i32, i32 addrspace(5)* %t24, align 4
  %t26 = freeze i32 %t25
  %t27 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t28 = bitcast i8 addrspace(4)* %t27 to <8 x i32> addrspace(4)*
  %t29 = load <8 x i32>, <8 x i32> addrspace(4)* %t28, align 16, !invariant.load !0
  %t30 = getelementptr i8, i8 addrspace(4)* %table, i32 32
  %t31 = bitcast i8 addrspace(4)* %t30 to <4 x i32> addrspace(4)*
  %t32 = load <4 x i32>, <4 x i32> addrspace(4)* %t31, align 16, !invariant.load !0
  %t33 = call <4 x float> @llvm.amdgcn.image.sample.2d.v4f32.f32(i32 15, float 0x0000000000000000, float 0x0000000000000000, <8 x i32> %t29, <4 x i32> %t32, i1 false, i32 0, i32 0) convergent
  %t34 = extractelement <4 x float> %t33, i32 0
  %t35 = extractelement <4 x float> %t33, i32 1
  %t36 = extractelement <4 x float> %t33, i32 2
  %t37 = extractelement <4 x float> %t33, i32 3
  %t38 = ptrtoint i8 addrspace(4)* %table to i64
  %t39 = bitcast i64 %t38 to <2 x i32>
  %t40 = extractelement <2 x i32> %t39, i32 0
  %t41 = extractelement <2 x i32> %t39, i32 1
  %t42 = ptrtoint i8 addrspace(4)* %push_constants to i64
  %t43 = bitcast i64 %t42 to <2 x i32>
  %t44 = extractelement <2 x i32> %t43, i32 0
  %t45 = extractelement <2 x i32> %t43, i32 1
  %t46 = bitcast i32 %t26 to float
  %t47 = bitcast i32 %t26 to float
  %t48 = bitcast i32 %t26 to float
  %t49 = bitcast i32 %t26 to float
  %t50 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float } undef, i32 %t40, 0
  %t51 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float } %t50, i32 %t41, 1
  %t52 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float } %t51, i32 %t44, 2
  %t53 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float } %t52, i32 %t45, 3
  %t54 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float } %t53, i32 %primitive_mask, 4
  %t55 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float } %t54, i32 %scratch_offset, 5
  %t56 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float } %t55, float %t34, 6
  %t57 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float } %t56, float %t35, 7
  %t58 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float } %t57, float %t36, 8
  %t59 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float } %t58, float %t37, 9
  %t60 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float } %t59, float %t46, 10
  %t61 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float } %t60, float %t47, 11
  %t62 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float } %t61, float %t48, 12
  %t63 = insertvalue { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float } %t62, float %t49, 13
  ret { i32, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float } %t63
}
define amdgpu_ps void @main_epilog(i8 addrspace(4)* inreg %table, i8 addrspace(4)* inreg %push_constants, i32 inreg %primitive_mask, i32 inreg %scratch_offset, float %argument0, float %argument1, float %argument2, float %argument3, float %argument4, float %argument5, float %argument6, float %argument7) nounwind "no-jump-tables"="true" "denormal-fp-math-f32"="preserve-sign,preserve-sign" "InitialPSInputAddr"="16777215" {
b0:
  call void @llvm.amdgcn.exp.f32(i32 1, i32 15, float %argument0, float %argument1, float %argument2, float %argument3, i1 false, i1 false)
  call void @llvm.amdgcn.exp.f32(i32 3, i32 15, float %argument4, float %argument5, float %argument6, float %argument7, i1 true, i1 true)
  ret void
}

declare <4 x float> @llvm.amdgcn.image.sample.2d.v4f32.f32(i32, float, float, <8 x i32>, <4 x i32>, i1, i32, i32)
declare float @llvm.amdgcn.interp.mov(i32, i32, i32, i32)
declare i32 @llvm.umin.i32(i32, i32)
declare void @llvm.amdgcn.exp.f32(i32, i32, float, float, float, float, i1, i1)

!0 = !{}
!1 = !{float 2.5}
