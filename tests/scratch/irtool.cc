#include <cstdio>
#include <cstdlib>

#include "backend/builtin.h"
#include "shader/errors.h"
#include "shader/frontend.h"
#include "shader/module.h"
#include "shader/text.h"
using namespace wavediff;
int main(int argc, char** argv) {
  for (int i = 1; i < argc; ++i) {
    std::string p = argv[i];
    try {
      shader::FrontendOptions fo;
      fo.relaxed = getenv("RELAX");
      shader::Module m(shader::CompileGlsl(shader::ReadTextFile(p),
                                           *shader::StageNamed(p.substr(p.size() - 4)), fo));
      for (int parts = 0; parts < 2; ++parts) {
        backend::Options o;
        o.verify = true;
        o.parts = parts;
        o.state = {!!parts, false, !!parts};
        backend::BuiltinCompiler c(m, o);
        std::string t = c.PrintIr(*isa::FindChip("tonga"));
        c.PrintIr(*isa::FindChip("rv770"));
        if (argc == 2 && parts == !!getenv("PARTS")) puts(t.c_str());
      }
    } catch (shader::BadInput& e) {
      if (argc == 2) puts(e.what());
    } catch (std::exception& e) {
      printf("%s: %s\n", argv[i], e.what());
    }
  }
}
