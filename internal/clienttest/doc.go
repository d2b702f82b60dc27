// Package clienttest runs real coding agents against a scripted model, and checks what their requests hold.
//
// It has only tests. They are skipped unless CTXJOURNAL_CLIENTS names the folder where .ci/clients installed the agents.
// sandbox_test.go shuts them off from the network and from the user's files, model_test.go is the scripted model,
// and each client and each model API has a small file of its own.
package clienttest
