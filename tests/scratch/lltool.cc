#include <fmt/format.h>

#include <cstdio>
template void fmt::detail::vformat_to<char>(fmt::detail::buffer<char>&, fmt::string_view,
                                            fmt::format_args, fmt::detail::locale_ref);
#include <cstdlib>
#include <deque>

#include "backend/llvm/llvm_compiler.h"
#include "shader/errors.h"
#include "shader/frontend.h"
#include "shader/module.h"
#include "shader/text.h"
using namespace wavediff;
using namespace backend::llvm;
int main(int argc, char** argv) {
  LlvmCompiler c({.path = argv[1]});
  std::deque<shader::Module> ms;
  std::vector<Job> jobs;
  std::vector<std::string> names;
  int pipe = atoi(argv[3]);
  for (int i = 4; i < argc; ++i) {
    std::string p = argv[i];
    try {
      shader::FrontendOptions fo;
      fo.relaxed = getenv("RELAX");
      ms.emplace_back(shader::CompileGlsl(shader::ReadTextFile(p),
                                          *shader::StageNamed(p.substr(p.size() - 4)), fo));
      Job j{&ms.back(), isa::FindChip(argv[2]), {}, WithPipelineOf(i * 16, pipe)};
      j.options.parts = i & 1;
      j.options.verify = true;
      jobs.push_back(j);
      names.push_back(p);
    } catch (std::exception& e) {
      if (argc < 7) puts(e.what());
    }
  }
  auto r = c.Compile(jobs);
  for (size_t i = 0; i < r.size(); ++i)
    if (r[i].status != Status::kCompiled) {
      printf("%s: %s\n", names[i].c_str(), r[i].message.c_str());
      if (r[i].status == Status::kCrash) {
        FILE* f = fopen("/tmp/ir/crash.ll", "w");
        fputs(c.Reproduce(jobs[i]).text.c_str(), f);
        fclose(f);
      }
    }
  c.AddLines(jobs[0], r[0].program);
  printf("%s: %zu jobs, %lu runs, %.2f s, %zu words %zu lines\n", c.version().c_str(), jobs.size(),
         c.usage().runs, c.usage().seconds, r[0].program.code.size(), r[0].program.lines.size());
}
