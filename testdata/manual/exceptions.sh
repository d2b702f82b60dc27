# AGENTS.md names a built file, and tells of one that a commit has deleted.
mkdir src
echo 'export const total = 1' >src/cart.ts
echo dist/ >.gitignore
printf 'The bundle is `dist/app.js`.\n\nThe leak was in `src/cart.ts`.\n' >AGENTS.md
git add .
git commit -m Start
git rm src/cart.ts
git commit -m 'Drop the cart'
