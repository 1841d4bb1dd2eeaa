package resolve

import (
	"slices"
	"strings"
)

// Writing to these always needs approval, except in bypass.
var (
	protectedFolders = []string{
		".git", ".vscode", ".idea", ".husky", ".cargo", ".devcontainer", ".yarn", ".mvn", ".claude",
	}
	protectedFiles = []string{
		".gitconfig", ".gitmodules", ".bashrc", ".bash_profile", ".bash_login", ".bash_aliases", ".bash_logout", ".zshrc",
		".zprofile", ".zshenv", ".zlogin", ".zlogout", ".profile", ".envrc", ".npmrc", ".yarnrc", ".yarnrc.yml",
		".pnp.cjs", ".pnp.loader.mjs", ".pnpmfile.cjs", "bunfig.toml", ".bunfig.toml", ".bazelrc", ".bazelversion",
		".bazeliskrc", ".pre-commit-config.yaml", "lefthook.yml", "lefthook.yaml", ".lefthook.yml", ".lefthook.yaml",
		"gradle-wrapper.properties", "maven-wrapper.properties", ".devcontainer.json", ".ripgreprc", "pyrightconfig.json",
		".mcp.json", ".claude.json",
	}
)

// docsSites are fetched without approval. The real list is unpublished; these are the ones that probing found.
var docsSites = []string{
	"platform.claude.com", "code.claude.com", "claude.com/docs", "modelcontextprotocol.io", "agentskills.io",
	"github.com/anthropics", "docs.python.org", "en.cppreference.com", "docs.oracle.com", "learn.microsoft.com",
	"developer.mozilla.org", "go.dev/doc", "go.dev/ref", "www.php.net", "docs.swift.org", "kotlinlang.org",
	"ruby-doc.org", "doc.rust-lang.org", "www.typescriptlang.org", "react.dev", "angular.io", "vuejs.org",
	"nextjs.org", "expressjs.com", "nodejs.org", "bun.sh", "jquery.com", "getbootstrap.com", "tailwindcss.com",
	"d3js.org", "threejs.org", "redux.js.org", "webpack.js.org", "jestjs.io", "reactrouter.com",
	"docs.djangoproject.com", "flask.palletsprojects.com", "fastapi.tiangolo.com", "pandas.pydata.org", "numpy.org",
	"www.tensorflow.org", "pytorch.org", "scikit-learn.org", "matplotlib.org", "requests.readthedocs.io",
	"jupyter.org", "laravel.com", "symfony.com", "wordpress.org/documentation", "docs.spring.io", "hibernate.org",
	"tomcat.apache.org", "gradle.org", "maven.apache.org", "asp.net", "dotnet.microsoft.com", "blazor.net",
	"reactnative.dev", "docs.flutter.dev", "developer.apple.com", "developer.android.com", "keras.io",
	"spark.apache.org", "huggingface.co/docs", "www.kaggle.com/docs", "www.mongodb.com", "redis.io",
	"www.postgresql.org", "dev.mysql.com", "www.sqlite.org", "graphql.org", "prisma.io", "docs.aws.amazon.com",
	"cloud.google.com", "kubernetes.io", "www.docker.com", "www.terraform.io", "www.ansible.com", "vercel.com/docs",
	"docs.netlify.com", "devcenter.heroku.com", "cypress.io", "selenium.dev", "docs.unity.com",
	"docs.unrealengine.com", "git-scm.com", "nginx.org", "httpd.apache.org", "docs.stripe.com", "docs.getdbt.com",
}

func isDocsSite(host, address string) bool {
	_, page, _ := strings.Cut(strings.ToLower(address), host)
	return slices.ContainsFunc(docsSites, func(site string) bool {
		section, found := strings.CutPrefix(site, host)
		return found && (section == "" || section[0] == '/' && strings.HasPrefix(page+"/", section+"/"))
	})
}
