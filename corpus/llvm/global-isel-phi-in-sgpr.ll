; llc -mtriple=amdgcn-- -mcpu=tonga -O2 -global-isel
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn--"

define amdgpu_vs void @main(i8 addrspace(4)* inreg %table, i8 addrspace(4)* inreg %push_constants, i32 inreg %base_vertex, i32 inreg %base_instance, i32 %vertex_id, i32 %instance_id) nounwind "no-jump-tables"="true" "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
b0:
  %t0 = add i32 %vertex_id, %base_vertex
  %t1 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t2 = bitcast i8 addrspace(4)* %t1 to <4 x i32> addrspace(4)*
  %t3 = load <4 x i32>, <4 x i32> addrspace(4)* %t2, align 16, !invariant.load !0
  %t4 = call <4 x float> @llvm.amdgcn.struct.buffer.load.format.v4f32(<4 x i32> %t3, i32 %t0, i32 0, i32 0, i32 0)
  %t5 = extractelement <4 x float> %t4, i32 0
  %t6 = fcmp une float %t5, 0x0000000000000000
  br i1 %t6, label %b1, label %b2
b1:
  %t7 = add i32 0, 1
  br label %b3
b2:
  br label %b3
b3:
  %p10 = phi i32 [ %t7, %b1 ], [ 0, %b2 ]
  %t8 = sitofp i32 %p10 to float
  call void @llvm.amdgcn.exp.f32(i32 12, i32 15, float %t8, float %t8, float %t8, float %t8, i1 true, i1 false)
  ret void
}

declare <4 x float> @llvm.amdgcn.struct.buffer.load.format.v4f32(<4 x i32>, i32, i32, i32, i32)
declare void @llvm.amdgcn.exp.f32(i32, i32, float, float, float, float, i1, i1)

!0 = !{}
!1 = !{float 2.5}
