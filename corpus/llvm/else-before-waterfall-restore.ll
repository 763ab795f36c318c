; llc -mtriple=amdgcn-- -mcpu=tahiti -O2
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn--"

define amdgpu_vs void @main(i8 addrspace(4)* inreg %table, i8 addrspace(4)* inreg %push_constants, i32 inreg %base_vertex, i32 inreg %base_instance, i32 %vertex_id, i32 %instance_id) nounwind "no-jump-tables"="true" "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
b0:
  %t0 = add i32 %vertex_id, %base_vertex
  %t1 = getelementptr i8, i8 addrspace(4)* %table, i32 144
  %t2 = bitcast i8 addrspace(4)* %t1 to <4 x i32> addrspace(4)*
  %t3 = load <4 x i32>, <4 x i32> addrspace(4)* %t2, align 16, !invariant.load !0
  %t4 = call <4 x float> @llvm.amdgcn.struct.buffer.load.format.v4f32(<4 x i32> %t3, i32 %t0, i32 0, i32 0, i32 0)
  %t5 = extractelement <4 x float> %t4, i32 0
  %t6 = add i32 %vertex_id, %base_vertex
  %t7 = icmp slt i32 %t6, 1
  br i1 %t7, label %b1, label %b2
b1:
  br label %b3
b2:
  br label %b3
b3:
  %p14 = phi i1 [ true, %b1 ], [ %t7, %b2 ]
  %t8 = add i32 %vertex_id, %base_vertex
  %t9 = icmp slt i32 %t8, 1
  %t10 = select i1 %t9, i32 1, i32 0
  %t11 = call i32 @llvm.umin.i32(i32 %t10, i32 2)
  %t12 = mul i32 %t11, 32
  %t13 = add i32 %t12, 0
  %t14 = getelementptr i8, i8 addrspace(4)* %table, i32 %t13
  %t15 = bitcast i8 addrspace(4)* %t14 to <8 x i32> addrspace(4)*
  %t16 = load <8 x i32>, <8 x i32> addrspace(4)* %t15, align 16, !invariant.load !0
  %t17 = call i32 @llvm.umin.i32(i32 %t10, i32 2)
  %t18 = mul i32 %t17, 16
  %t19 = add i32 %t18, 96
  %t20 = getelementptr i8, i8 addrspace(4)* %table, i32 %t19
  %t21 = bitcast i8 addrspace(4)* %t20 to <4 x i32> addrspace(4)*
  %t22 = load <4 x i32>, <4 x i32> addrspace(4)* %t21, align 16, !invariant.load !0
  %t23 = call <4 x float> @llvm.amdgcn.image.gather4.lz.2d.v4f32.f32(i32 1, float 0x0000000000000000, float 0x0000000000000000, <8 x i32> %t16, <4 x i32> %t22, i1 false, i32 0, i32 0)
  %t24 = extractelement <4 x float> %t23, i32 0
  %t25 = extractelement <4 x float> %t23, i32 1
  %t26 = extractelement <4 x float> %t23, i32 2
  %t27 = extractelement <4 x float> %t23, i32 3
  %t28 = fcmp une float %t24, 0x0000000000000000
  br i1 %p14, label %b4, label %b5
b4:
  %t29 = fcmp une float %t5, 0x0000000000000000
  br label %b6
b5:
  br label %b6
b6:
  %p23 = phi i1 [ %t29, %b4 ], [ %p14, %b5 ]
  %t30 = xor i1 %t28, %p23
  %t31 = xor i1 %t30, true
  %t32 = select i1 %t31, float 0x3FF0000000000000, float 0x0000000000000000
  call void @llvm.amdgcn.exp.f32(i32 12, i32 15, float 0x0000000000000000, float 0x0000000000000000, float 0x0000000000000000, float 0x0000000000000000, i1 true, i1 false)
  call void @llvm.amdgcn.exp.f32(i32 34, i32 3, float %t32, float %t32, float undef, float undef, i1 false, i1 false)
  ret void
}

declare <4 x float> @llvm.amdgcn.image.gather4.lz.2d.v4f32.f32(i32, float, float, <8 x i32>, <4 x i32>, i1, i32, i32)
declare <4 x float> @llvm.amdgcn.struct.buffer.load.format.v4f32(<4 x i32>, i32, i32, i32, i32)
declare i32 @llvm.umin.i32(i32, i32)
declare void @llvm.amdgcn.exp.f32(i32, i32, float, float, float, float, i1, i1)

!0 = !{}
!1 = !{float 2.5}
