# An entry came with src/shim.js.
ctxjournal init
git commit -m 'Add a project memory'
mkdir src
echo 'load()' >src/shim.js
git add .
git commit -m 'Add a shim' -m 'Memory: The shim must load first.'
