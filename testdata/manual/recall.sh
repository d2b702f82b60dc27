# One entry came with a change in src/auth, and another is about prices.
ctxjournal init
git commit -m 'Add a project memory' -m 'Memory: Store prices as whole cents.'
mkdir -p src/auth
echo 'package auth' >src/auth/token.go
git add .
git commit -m 'Rotate tokens' -m 'Memory: Clock skew breaks refresh-token rotation.'
