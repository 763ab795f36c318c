; llc -mtriple=amdgcn-- -mcpu=gfx900 -O1
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn--"

define amdgpu_vs void @main(i8 addrspace(4)* inreg %table, i8 addrspace(4)* inreg %push_constants, i32 inreg %base_vertex, i32 inreg %base_instance, i32 %vertex_id, i32 %instance_id) nounwind "no-jump-tables"="true" "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
b0:
  %t0 = icmp slt i32 0, 1
  br i1 %t0, label %b1, label %b2
b1:
  %t1 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t2 = bitcast i8 addrspace(4)* %t1 to <4 x i32> addrspace(4)*
  %t3 = load <4 x i32>, <4 x i32> addrspace(4)* %t2, align 16, !invariant.load !0
  %t4 = call float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32> %t3, i32 16, i32 0, i32 0)
  %t5 = fcmp une float %t4, 0x0000000000000000
  br label %b3
b2:
  br label %b3
b3:
  %p7 = phi i1 [ %t5, %b1 ], [ %t0, %b2 ]
  %t6 = xor i1 %p7, true
  br i1 %t6, label %b4, label %b5
b4:
  %t7 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t8 = bitcast i8 addrspace(4)* %t7 to <4 x i32> addrspace(4)*
  %t9 = load <4 x i32>, <4 x i32> addrspace(4)* %t8, align 16, !invariant.load !0
  %t10 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t9, i32 0, i32 0, i32 0)
  %t11 = icmp ne i32 %t10, 0
  br label %b6
b5:
  br label %b6
b6:
  %p12 = phi i1 [ %t11, %b4 ], [ %p7, %b5 ]
  %t12 = select i1 %p12, float 0x3FF0000000000000, float 0x0000000000000000
  call void @llvm.amdgcn.exp.f32(i32 12, i32 15, float %t12, float %t12, float %t12, float %t12, i1 true, i1 false)
  ret void
}

declare float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32>, i32, i32, i32)
declare i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32>, i32, i32, i32)
declare void @llvm.amdgcn.exp.f32(i32, i32, float, float, float, float, i1, i1)

!0 = !{}
!1 = !{float 2.5}
