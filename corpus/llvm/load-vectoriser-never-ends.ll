; llc -mtriple=amdgcn-- -mcpu=bonaire -O3
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn--"

define amdgpu_vs void @main(i8 addrspace(4)* inreg %table, i8 addrspace(4)* inreg %push_constants, i32 inreg %base_vertex, i32 inreg %base_instance, i32 %vertex_id, i32 %instance_id) nounwind "no-jump-tables"="true" "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
b0:
  %t0 = getelementptr i8, i8 addrspace(4)* %table, i32 32
  %t1 = bitcast i8 addrspace(4)* %t0 to <4 x i32> addrspace(4)*
  %t2 = load <4 x i32>, <4 x i32> addrspace(4)* %t1, align 16, !invariant.load !0
  %t3 = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %t2, i32 24, i32 0) nomerge
  %t4 = shl i32 %t3, 3
  %t5 = and i32 %t4, 1
  %t6 = call i32 @llvm.umin.i32(i32 %t5, i32 1)
  %t7 = mul i32 %t6, 16
  %t8 = add i32 %t7, 0
  %t9 = getelementptr i8, i8 addrspace(4)* %table, i32 %t8, !amdgpu.uniform !0
  %t10 = bitcast i8 addrspace(4)* %t9 to <4 x i32> addrspace(4)*, !amdgpu.uniform !0
  %t11 = load <4 x i32>, <4 x i32> addrspace(4)* %t10, align 16, !invariant.load !0
  %t12 = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %t11, i32 16, i32 0) convergent
  %t13 = uitofp i32 %t12 to float
  %t14 = getelementptr i8, i8 addrspace(4)* %table, i32 16
  %t15 = bitcast i8 addrspace(4)* %t14 to <4 x i32> addrspace(4)*
  %t16 = load <4 x i32>, <4 x i32> addrspace(4)* %t15, align 16, !invariant.load !0
  %t17 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %t16, i32 4, i32 0) nomerge
  %t18 = fmul nsz float 0x0000000000000000, 0x0000000000000000
  %t19 = fmul nsz float 0x0000000000000000, 0x0000000000000000
  %t20 = fadd nsz float %t18, %t19
  %t21 = fmul nsz float 0x0000000000000000, %t13
  %t22 = fadd nsz float %t20, %t21
  %t23 = fmul nsz float 0x0000000000000000, %t17
  %t24 = fadd nsz float %t22, %t23
  call void @llvm.amdgcn.exp.f32(i32 12, i32 15, float 0x0000000000000000, float 0x0000000000000000, float 0x0000000000000000, float 0x0000000000000000, i1 true, i1 false)
  call void @llvm.amdgcn.exp.f32(i32 32, i32 1, float %t24, float undef, float undef, float undef, i1 false, i1 false)
  ret void
}

declare float @llvm.amdgcn.s.buffer.load.f32(<4 x i32>, i32, i32)
declare i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32>, i32, i32)
declare i32 @llvm.umin.i32(i32, i32)
declare void @llvm.amdgcn.exp.f32(i32, i32, float, float, float, float, i1, i1)

!0 = !{}
!1 = !{float 2.5}
