; llc -mtriple=amdgcn-- -mcpu=gfx900 -O2
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn--"

define amdgpu_ps void @main(i8 addrspace(4)* inreg %table, i8 addrspace(4)* inreg %push_constants, i32 inreg %primitive_mask, <2 x float> %barycentrics0, <2 x float> %barycentrics1, <2 x float> %barycentrics2, <3 x float> %pull_model, <2 x float> %barycentrics3, <2 x float> %barycentrics4, <2 x float> %barycentrics5, float %line_stipple, float %position0, float %position1, float %position2, float %position3, i32 %front_face) nounwind "no-jump-tables"="true" "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
b0:
  %array0 = alloca [16 x i32], align 4, addrspace(5)
  br label %b1
b1:
  %p2 = phi float [ 0x0000000000000000, %b0 ], [ %p33, %b12 ]
  %p3 = phi i32 [ 0, %b0 ], [ %t31, %b12 ]
  %t0 = icmp slt i32 %p3, 0
  %t1 = xor i1 %t0, true
  br i1 %t1, label %b2, label %b3
b2:
  br label %b13
b3:
  br label %b4
b4:
  %t2 = bitcast float %p2 to i32
  br label %b5
b5:
  %p6 = phi i32 [ %t2, %b4 ], [ %t24, %b8 ]
  %p7 = phi i32 [ 0, %b4 ], [ %t27, %b8 ]
  %t3 = add i32 %p3, 11
  %t4 = getelementptr inbounds [16 x i32], [16 x i32] addrspace(5)* %array0, i32 0, i32 0
  store i32 1, i32 addrspace(5)* %t4, align 4
  %t5 = getelementptr inbounds [16 x i32], [16 x i32] addrspace(5)* %array0, i32 0, i32 1
  store i32 1, i32 addrspace(5)* %t5, align 4
  %t6 = getelementptr inbounds [16 x i32], [16 x i32] addrspace(5)* %array0, i32 0, i32 2
  store i32 1, i32 addrspace(5)* %t6, align 4
  %t7 = getelementptr inbounds [16 x i32], [16 x i32] addrspace(5)* %array0, i32 0, i32 3
  store i32 1, i32 addrspace(5)* %t7, align 4
  %t8 = getelementptr inbounds [16 x i32], [16 x i32] addrspace(5)* %array0, i32 0, i32 4
  store i32 1, i32 addrspace(5)* %t8, align 4
  %t9 = getelementptr inbounds [16 x i32], [16 x i32] addrspace(5)* %array0, i32 0, i32 5
  store i32 1, i32 addrspace(5)* %t9, align 4
  %t10 = getelementptr inbounds [16 x i32], [16 x i32] addrspace(5)* %array0, i32 0, i32 6
  store i32 1, i32 addrspace(5)* %t10, align 4
  %t11 = getelementptr inbounds [16 x i32], [16 x i32] addrspace(5)* %array0, i32 0, i32 7
  store i32 1, i32 addrspace(5)* %t11, align 4
  %t12 = getelementptr inbounds [16 x i32], [16 x i32] addrspace(5)* %array0, i32 0, i32 8
  store i32 1, i32 addrspace(5)* %t12, align 4
  %t13 = getelementptr inbounds [16 x i32], [16 x i32] addrspace(5)* %array0, i32 0, i32 9
  store i32 1, i32 addrspace(5)* %t13, align 4
  %t14 = getelementptr inbounds [16 x i32], [16 x i32] addrspace(5)* %array0, i32 0, i32 10
  store i32 1, i32 addrspace(5)* %t14, align 4
  %t15 = getelementptr inbounds [16 x i32], [16 x i32] addrspace(5)* %array0, i32 0, i32 11
  store i32 1, i32 addrspace(5)* %t15, align 4
  %t16 = getelementptr inbounds [16 x i32], [16 x i32] addrspace(5)* %array0, i32 0, i32 12
  store i32 1, i32 addrspace(5)* %t16, align 4
  %t17 = getelementptr inbounds [16 x i32], [16 x i32] addrspace(5)* %array0, i32 0, i32 13
  store i32 1, i32 addrspace(5)* %t17, align 4
  %t18 = getelementptr inbounds [16 x i32], [16 x i32] addrspace(5)* %array0, i32 0, i32 14
  store i32 1, i32 addrspace(5)* %t18, align 4
  %t19 = getelementptr inbounds [16 x i32], [16 x i32] addrspace(5)* %array0, i32 0, i32 15
  store i32 1, i32 addrspace(5)* %t19, align 4
  %t20 = call i32 @llvm.umin.i32(i32 %t3, i32 15)
  %t21 = getelementptr inbounds [16 x i32], [16 x i32] addrspace(5)* %array0, i32 0, i32 %t20
  %t22 = load i32, i32 addrspace(5)* %t21, align 4
  %t23 = freeze i32 %t22
  %t24 = add i32 %p6, %t23
  %t25 = icmp sge i32 %p7, 0
  br i1 %t25, label %b6, label %b7
b6:
  %t26 = bitcast i32 %t24 to float
  br label %b9
b7:
  br label %b8
b8:
  %t27 = add i32 %p7, 1
  br label %b5
b9:
  %p33 = phi float [ %t26, %b6 ]
  %t28 = fptoui float 0x0000000000000000 to i32
  %t29 = freeze i32 %t28
  %t30 = icmp eq i32 %t29, 0
  br i1 %t30, label %b10, label %b11
b10:
  br label %b13
b11:
  br label %b12
b12:
  %t31 = add i32 %p3, 1
  br label %b1
b13:
  %p37 = phi float [ %p2, %b2 ], [ %p33, %b10 ]
  call void @llvm.amdgcn.exp.f32(i32 2, i32 15, float %p37, float 0x0000000000000000, float %p37, float 0x0000000000000000, i1 true, i1 true)
  ret void
}

declare i32 @llvm.umin.i32(i32, i32)
declare void @llvm.amdgcn.exp.f32(i32, i32, float, float, float, float, i1, i1)

!0 = !{}
!1 = !{float 2.5}
