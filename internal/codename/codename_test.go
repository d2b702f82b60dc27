package codename

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestIn(t *testing.T) {
	for line, want := range map[string]string{
		"Call `pool.release(conn)`, then flush() and closeAll.": "closeAll flush release",
		"Set MAX_RETRIES, not `LOG_*` or `debug`.":              "MAX_RETRIES",
		"`Scheduler` runs on GitHub, macOS and iPhone.":         "Scheduler",
		"See `src/user_store.go`, test_all.py and [it](a_b_c).": "",
		"Run `make build_all TARGET=Linux` (twice).":            "build_all",
		"Start at `src/jobs.py::dispatch`, not `a_b.py:12`.":    "dispatch",
		"Serve `src/main.py:server` at `example.com:port`.":     "server",
		"Send `Content-Type` with the file(s).":                 "",
	} {
		if got := strings.Join(In(line), " "); got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}

func TestSetFindsWhatAPlainSearchDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		names := rapid.SliceOfN(rapid.StringMatching(`[ab_]{4,9}`), 1, 5).Draw(t, "names")
		word := rapid.OneOf(rapid.SampledFrom(names), rapid.StringMatching(`[ab_ .\n]{0,5}`))
		content := strings.Join(rapid.SliceOf(word).Draw(t, "words"), "")
		var found []string
		for name := range newSet(names).in([]byte(content)) {
			found = append(found, name)
		}
		for _, name := range names {
			if slices.Contains(found, name) != HasWord(content, name) {
				t.Fatalf("%s in %q: found %q", name, content, found)
			}
		}
	})
}

func TestRoles(t *testing.T) {
	for _, c := range []struct {
		file, line string
		want       Role
	}{
		{"a.py", "    async def run_all(self):", Declared},
		{"a.py", "\uFEFFdef run_all():\r", Declared},
		{"a.go", "func (s *Server) runAll(n int) {", Declared},
		{"a.rs", "pub(crate) struct runAll {", Declared},
		{"A.java", "  public static void runAll(int n) {", Declared},
		{"a.ts", "  runAll(n: number): void {", Declared},
		{"a.ts", "export const runAll = () => {", Declared},
		{"a_test.py", "def run_all():", Declared},
		{"Cargo.toml", `name = "run_all"`, Declared},
		{"Cargo.toml", `run_all = "1.0"`, Used},
		{"a.ts", "  runAll?: boolean", Keyed},
		{"a.go", "\trunAll bool `json:\"all\"`", Keyed},
		{"a.go", `	os.Getenv("RUN_ALL")`, Keyed},
		{"a.go", "\tAll bool `yaml:\"runAll,omitempty\"`", Keyed},
		{"a.ts", "if (process.env.RUN_ALL) {", Keyed},
		{"a.sh", `echo "${RUN_ALL}"`, Keyed},
		{"config/app.json", `  "runAll": true,`, Keyed},
		{".env.example", "RUN_ALL=1", Keyed},
		{"a.py", "    run_all = BooleanField()", Keyed},
		{"a.py", "        run_all=True,", Used},
		{"a.ts", "  const runAll = 1", Used},
		{"a.ts", "import type runAll from 'x'", Used},
		{"a.ts", "  runAll(() => {", Used},
		{"a.ts", "  send('runAll')", Used},
		{"a.py", "    open(name, os.RUN_ALL)", Used},
		{"a.rb", "  def self.run_all", Declared},
		{"a.c", "char *run_all(void)", Declared},
		{"a.cpp", "void Engine::runAll() {", Declared},
		{"A.java", "  void runAll(int n) {", Declared},
		{"A.java", "  public static final int RUN_ALL = 3;", Keyed},
		{"A.cs", "  public bool runAll { get; set; }", Keyed},
		{"a.go", "const (\n\tA = iota\n\tRUN_ALL\n)", Keyed},
		{"a.rs", "pub enum Mode {\n    RUN_ALL(u8),\n}", Keyed},
		{"a.ts", "const { RUN_ALL } = process.env", Keyed},
		{"a.ts", "import {\n  RUN_ALL,\n} from 'x'", Used},
		{"a.ts", "  private mode: RUN_ALL;", Used},
		{"a.go", "\tif runAll(n) {", Used},
		{"a.c", "  return run_all(n);", Used},
		{"a.py", "class Job:\n    name = 'a'\n\n    run_all = True", Keyed},
		{"a.py", "class Job:\n    def go(self):\n        run_all = True", Used},
		{"a.h", "typedef unsigned long run_all;", Declared},
		{"a.h", "typedef void (*run_all)(int);", Declared},
		{"a.h", "typedef struct {\n  int n;\n} run_all;", Declared},
		{"a.h", "typedef run_all other;", Used},
		{"a.hpp", "using runAll = std::vector<int>;", Declared},
		{"compose.yaml", "      - RUN_ALL=1", Keyed},
		{"docker-compose.yml", `      - "${RUN_ALL:-80}:80"`, Keyed},
		{"a.py", "# def run_all():", Mentioned},
		{"tests/a.py", "    def run_all(self):", Mentioned},
	} {
		roles := newSet([]string{"runAll", "run_all", "RUN_ALL"}).rolesIn(c.file, []byte(c.line))
		if got := max(roles["runAll"], roles["run_all"], roles["RUN_ALL"]); got != c.want {
			t.Errorf("%s in %s: got %d, want %d", c.line, c.file, got, c.want)
		}
	}
}

func TestNewName(t *testing.T) {
	const before = "def list_jobs():\n    return jobs\n"
	for after, want := range map[string]string{
		"def list_tasks():\n    return jobs\n":                                 "list_tasks",
		"def pending():\r\n    return jobs\r\n":                                "pending",
		"def dispatch():\n    return cwd\n":                                    "",
		"def list_users():\n    return users\n":                                "",
		"def list_old():\n    return jobs\ndef list_new():\n    return jobs\n": "",
		"": "",
	} {
		if got := newNameOf("list_jobs", Declared, before, after); got != want {
			t.Errorf("%q: got %q, want %q", after, got, want)
		}
	}
}

func TestAReplacementIsNoRename(t *testing.T) {
	for _, c := range []struct{ name, before, after, want string }{
		{"get_user", "def get_user(\n  db,\n):\n  return db.users", "def get_order(\n  db,\n):\n  return db.orders", ""},
		{"send_mail", "def send_mail():\n  open()\n  mail()", "def send_sms():\n  open()\n  text()", ""},
		{"send_mail", "def send_mail():\n  open()\n  mail()\n  log()", "def send_email():\n  start()\n  mail()\n  log()", "send_email"},
		{"closeAll", "func closeAll() error {\n\treturn nil\n}", "func validate() error {\n\treturn nil\n}", ""},
		{"closeAll", "func closeAll() error {\n\treturn nil\n}", "func stopAll() error {\n\treturn nil\n}", "stopAll"},
		{"ENABLE_CACHE", "const ENABLE_CACHE = true\nrun()", "const DISABLE_CACHE = true\nrun()", ""},
		{"MAX_TRIES", "const MAX_TRIES = 3\nrun()", "const MAX_ATTEMPTS = 3\nrun()", "MAX_ATTEMPTS"},
		{"STRIPE_API_KEY", "const STRIPE_API_KEY = load()\nrun()", "const PADDLE_API_KEY = load()\nrun()", ""},
		{"VITE_STRIPE_KEY", "VITE_STRIPE_KEY=\nPORT=1", "VITE_PADDLE_KEY=\nPORT=1", ""},
		{"USE_REDIS", "USE_REDIS=1\nPORT=1", "USE_KAFKA=1\nPORT=1", ""},
		{"STRIPE_API_KEY", "STRIPE_API_KEY=\nPORT=1", "STRIPE_SECRET_KEY=\nPORT=1", "STRIPE_SECRET_KEY"},
		{"API_KEY", "API_KEY=\nPORT=1", "SHOP_API_KEY=\nPORT=1", "SHOP_API_KEY"},
		{"DB_URL", "DB_URL=\nPORT=1", "DATABASE_URL=\nPORT=1", "DATABASE_URL"},
		{"open_stripe", "import stripe\ndef open_stripe():\n  log()\n  save()\n  stripe.go()", "import paddle\ndef open_paddle():\n  log()\n  save()\n  paddle.go()", ""},
		{"use_redis", "'use_redis',\n'x',", "'use_kafka',\n'x',", ""},
	} {
		if got := newNameOf(c.name, Declared, c.before, c.after); got != c.want {
			t.Errorf("%q: got %q, want %q", c.after, got, c.want)
		}
	}
}
