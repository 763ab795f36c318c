; llc -mtriple=amdgcn-- -mcpu=gfx900 -O0 -global-isel
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn--"

define amdgpu_vs void @main(i8 addrspace(4)* inreg %table, i8 addrspace(4)* inreg %push_constants, i32 inreg %base_vertex, i32 inreg %base_instance, i32 %vertex_id, i32 %instance_id) nounwind "no-jump-tables"="true" "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
b0:
  %t0 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t1 = bitcast i8 addrspace(4)* %t0 to <4 x i32> addrspace(4)*
  %t2 = load <4 x i32>, <4 x i32> addrspace(4)* %t1, align 16, !invariant.load !0
  %t3 = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %t2, i32 4, i32 0) nomerge
  %t4 = icmp ne i32 %t3, 0
  br i1 %t4, label %b1, label %b2
b1:
  br label %b3
b2:
  %t5 = getelementptr i8, i8 addrspace(4)* %table, i32 16
  %t6 = bitcast i8 addrspace(4)* %t5 to <4 x i32> addrspace(4)*
  %t7 = load <4 x i32>, <4 x i32> addrspace(4)* %t6, align 16, !invariant.load !0
  %t8 = call <2 x i32> @llvm.amdgcn.s.buffer.load.v2i32(<4 x i32> %t7, i32 0, i32 0) nomerge
  %t9 = extractelement <2 x i32> %t8, i32 0
  %t10 = extractelement <2 x i32> %t8, i32 1
  %t11 = uitofp i32 %t9 to float
  %t12 = uitofp i32 %t10 to float
  br label %b3
b3:
  %p10 = phi float [ 0x0000000000000000, %b1 ], [ %t11, %b2 ]
  %p11 = phi float [ 0x0000000000000000, %b1 ], [ %t12, %b2 ]
  call void @llvm.amdgcn.exp.f32(i32 12, i32 15, float 0x0000000000000000, float 0x0000000000000000, float 0x0000000000000000, float 0x0000000000000000, i1 true, i1 false)
  call void @llvm.amdgcn.exp.f32(i32 32, i32 15, float %p10, float %p11, float %p10, float %p11, i1 false, i1 false)
  ret void
}

declare <2 x i32> @llvm.amdgcn.s.buffer.load.v2i32(<4 x i32>, i32, i32)
declare i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32>, i32, i32)
declare void @llvm.amdgcn.exp.f32(i32, i32, float, float, float, float, i1, i1)

!0 = !{}
!1 = !{float 2.5}
