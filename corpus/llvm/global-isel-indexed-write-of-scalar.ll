; llc -mtriple=amdgcn-- -mcpu=tahiti -O2 -global-isel
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn--"

define amdgpu_ps void @main(i8 addrspace(4)* inreg %table, i8 addrspace(4)* inreg %push_constants, i32 inreg %primitive_mask, <2 x float> %barycentrics0, <2 x float> %barycentrics1, <2 x float> %barycentrics2, <3 x float> %pull_model, <2 x float> %barycentrics3, <2 x float> %barycentrics4, <2 x float> %barycentrics5, float %line_stipple, float %position0, float %position1, float %position2, float %position3, i32 %front_face) nounwind "no-jump-tables"="true" "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
b0:
  %array0 = alloca [26 x i32], align 4, addrspace(5)
  %t0 = call float @llvm.amdgcn.interp.mov(i32 2, i32 2, i32 1, i32 %primitive_mask)
  %t1 = getelementptr inbounds [26 x i32], [26 x i32] addrspace(5)* %array0, i32 0, i32 0
  store i32 0, i32 addrspace(5)* %t1, align 4
  %t2 = getelementptr inbounds [26 x i32], [26 x i32] addrspace(5)* %array0, i32 0, i32 1
  store i32 -15, i32 addrspace(5)* %t2, align 4
  %t3 = getelementptr inbounds [26 x i32], [26 x i32] addrspace(5)* %array0, i32 0, i32 2
  store i32 7, i32 addrspace(5)* %t3, align 4
  %t4 = getelementptr inbounds [26 x i32], [26 x i32] addrspace(5)* %array0, i32 0, i32 3
  store i32 32, i32 addrspace(5)* %t4, align 4
  %t5 = getelementptr inbounds [26 x i32], [26 x i32] addrspace(5)* %array0, i32 0, i32 4
  store i32 0, i32 addrspace(5)* %t5, align 4
  %t6 = getelementptr inbounds [26 x i32], [26 x i32] addrspace(5)* %array0, i32 0, i32 5
  store i32 3, i32 addrspace(5)* %t6, align 4
  %t7 = getelementptr inbounds [26 x i32], [26 x i32] addrspace(5)* %array0, i32 0, i32 6
  store i32 6, i32 addrspace(5)* %t7, align 4
  %t8 = getelementptr inbounds [26 x i32], [26 x i32] addrspace(5)* %array0, i32 0, i32 7
  store i32 1, i32 addrspace(5)* %t8, align 4
  %t9 = getelementptr inbounds [26 x i32], [26 x i32] addrspace(5)* %array0, i32 0, i32 8
  store i32 9, i32 addrspace(5)* %t9, align 4
  %t10 = getelementptr inbounds [26 x i32], [26 x i32] addrspace(5)* %array0, i32 0, i32 9
  store i32 79730326, i32 addrspace(5)* %t10, align 4
  %t11 = getelementptr inbounds [26 x i32], [26 x i32] addrspace(5)* %array0, i32 0, i32 10
  store i32 2, i32 addrspace(5)* %t11, align 4
  %t12 = getelementptr inbounds [26 x i32], [26 x i32] addrspace(5)* %array0, i32 0, i32 11
  store i32 11, i32 addrspace(5)* %t12, align 4
  %t13 = getelementptr inbounds [26 x i32], [26 x i32] addrspace(5)* %array0, i32 0, i32 12
  store i32 4, i32 addrspace(5)* %t13, align 4
  %t14 = getelementptr inbounds [26 x i32], [26 x i32] addrspace(5)* %array0, i32 0, i32 13
  store i32 0, i32 addrspace(5)* %t14, align 4
  %t15 = getelementptr inbounds [26 x i32], [26 x i32] addrspace(5)* %array0, i32 0, i32 14
  store i32 0, i32 addrspace(5)* %t15, align 4
  %t16 = getelementptr inbounds [26 x i32], [26 x i32] addrspace(5)* %array0, i32 0, i32 15
  store i32 12, i32 addrspace(5)* %t16, align 4
  %t17 = getelementptr inbounds [26 x i32], [26 x i32] addrspace(5)* %array0, i32 0, i32 16
  store i32 13, i32 addrspace(5)* %t17, align 4
  %t18 = getelementptr inbounds [26 x i32], [26 x i32] addrspace(5)* %array0, i32 0, i32 17
  store i32 0, i32 addrspace(5)* %t18, align 4
  %t19 = getelementptr inbounds [26 x i32], [26 x i32] addrspace(5)* %array0, i32 0, i32 18
  store i32 6, i32 addrspace(5)* %t19, align 4
  %t20 = getelementptr inbounds [26 x i32], [26 x i32] addrspace(5)* %array0, i32 0, i32 19
  store i32 0, i32 addrspace(5)* %t20, align 4
  %t21 = getelementptr inbounds [26 x i32], [26 x i32] addrspace(5)* %array0, i32 0, i32 20
  store i32 15, i32 addrspace(5)* %t21, align 4
  %t22 = getelementptr inbounds [26 x i32], [26 x i32] addrspace(5)* %array0, i32 0, i32 21
  store i32 0, i32 addrspace(5)* %t22, align 4
  %t23 = getelementptr inbounds [26 x i32], [26 x i32] addrspace(5)* %array0, i32 0, i32 22
  store i32 0, i32 addrspace(5)* %t23, align 4
  %t24 = bitcast float %t0 to i32
  %t25 = getelementptr inbounds [26 x i32], [26 x i32] addrspace(5)* %array0, i32 0, i32 23
  store i32 %t24, i32 addrspace(5)* %t25, align 4
  %t26 = getelementptr inbounds [26 x i32], [26 x i32] addrspace(5)* %array0, i32 0, i32 24
  store i32 -1246710715, i32 addrspace(5)* %t26, align 4
  %t27 = getelementptr inbounds [26 x i32], [26 x i32] addrspace(5)* %array0, i32 0, i32 25
  store i32 -1460108019, i32 addrspace(5)* %t27, align 4
  %t28 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t29 = bitcast i8 addrspace(4)* %t28 to <4 x i32> addrspace(4)*
  %t30 = load <4 x i32>, <4 x i32> addrspace(4)* %t29, align 16, !invariant.load !0
  %t31 = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %t30, i32 2268, i32 0) nomerge
  %t32 = call i32 @llvm.umin.i32(i32 %t31, i32 25)
  %t33 = getelementptr inbounds [26 x i32], [26 x i32] addrspace(5)* %array0, i32 0, i32 %t32
  store i32 -1758028599, i32 addrspace(5)* %t33, align 4
  %t34 = getelementptr inbounds [26 x i32], [26 x i32] addrspace(5)* %array0, i32 0, i32 8
  %t35 = load i32, i32 addrspace(5)* %t34, align 4
  %t36 = freeze i32 %t35
  %t37 = bitcast i32 %t36 to float
  %t38 = bitcast i32 %t36 to float
  %t39 = bitcast i32 %t36 to float
  call void @llvm.amdgcn.exp.f32(i32 2, i32 7, float %t37, float %t38, float %t39, float undef, i1 true, i1 true)
  ret void
}

declare float @llvm.amdgcn.interp.mov(i32, i32, i32, i32)
declare i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32>, i32, i32)
declare i32 @llvm.umin.i32(i32, i32)
declare void @llvm.amdgcn.exp.f32(i32, i32, float, float, float, float, i1, i1)

!0 = !{}
!1 = !{float 2.5}
