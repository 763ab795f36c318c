; llc -mtriple=amdgcn-- -mcpu=gfx900 -O1
; ModuleID = '<stdin>'
source_filename = "<stdin>"
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn-unknown-unknown"

; Function Attrs: nounwind
define amdgpu_cs void @main(ptr addrspace(4) inreg %table, ptr addrspace(4) inreg %push_constants, i32 inreg %workgroups0, i32 inreg %workgroups1, i32 inreg %workgroups2, i32 inreg %workgroup0, i32 inreg %workgroup1, i32 inreg %workgroup2, i32 %local_id0, i32 %local_id1, i32 %local_id2) #0 {
b0:
  %t10 = and i32 %local_id0, 3
  br label %b1

b1:                                               ; preds = %b4, %b0
  %p4 = phi <3 x i32> [ <i32 0, i32 1, i32 0>, %b0 ], [ %t22, %b4 ]
  %t5 = extractelement <3 x i32> %p4, i32 2
  %t11 = icmp slt i32 %t5, %t10
  %t12 = xor i1 %t11, true
  br i1 %t12, label %b2, label %b4

b2:                                               ; preds = %b1
  %t3.le = extractelement <3 x i32> %p4, i32 0
  %t4.le = extractelement <3 x i32> %p4, i32 1
  %t13 = insertelement <2 x i32> undef, i32 %t3.le, i32 0
  %t14 = insertelement <2 x i32> %t13, i32 %t4.le, i32 1
  %t25 = icmp ne i32 %t4.le, 0
  %p24 = select i1 %t25, i32 1065353216, i32 0
  %t26 = getelementptr i8, ptr addrspace(4) %table, i32 16
  %t28 = load <4 x i32>, ptr addrspace(4) %t26, align 16, !invariant.load !0
  %t32 = insertelement <4 x i32> <i32 0, i32 0, i32 0, i32 undef>, i32 %t3.le, i32 3
  call void @llvm.amdgcn.raw.buffer.store.v4i32(<4 x i32> %t32, <4 x i32> %t28, i32 0, i32 0, i32 0)
  %t37 = shl i32 %local_id0, 4
  %t38 = getelementptr i8, ptr addrspace(4) %table, i32 32
  %t40 = load <4 x i32>, ptr addrspace(4) %t38, align 16, !invariant.load !0
  %t41 = insertelement <4 x i32> undef, i32 %p24, i32 0
  %t42 = insertelement <4 x i32> %t41, i32 0, i32 1
  %t43 = insertelement <4 x i32> %t42, i32 0, i32 2
  %t44 = insertelement <4 x i32> %t43, i32 0, i32 3
  call void @llvm.amdgcn.raw.buffer.store.v4i32(<4 x i32> %t44, <4 x i32> %t40, i32 %t37, i32 0, i32 0)
  ret void

b4:                                               ; preds = %b1
  %t17 = load <4 x i32>, ptr addrspace(4) %table, align 16, !invariant.load !0
  %t18 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t17, i32 4, i32 0, i32 0)
  %t19 = add i32 %t5, 1
  %t20 = insertelement <3 x i32> undef, i32 %t18, i32 0
  %t21 = insertelement <3 x i32> %t20, i32 0, i32 1
  %t22 = insertelement <3 x i32> %t21, i32 %t19, i32 2
  br label %b1
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(read)
declare i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32>, i32, i32, i32 immarg) #1

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(write)
declare void @llvm.amdgcn.raw.buffer.store.v4i32(<4 x i32>, <4 x i32>, i32, i32, i32 immarg) #2

attributes #0 = { nounwind "amdgpu-flat-work-group-size"="72,72" "no-jump-tables"="true" "target-cpu"="gfx900" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(read) "target-cpu"="gfx900" }
attributes #2 = { nocallback nofree nosync nounwind willreturn memory(write) "target-cpu"="gfx900" }

!0 = !{}
