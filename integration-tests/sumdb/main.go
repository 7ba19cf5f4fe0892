// Checks export packs' checkpoints and proofs with Go's own code for transparency logs.
//
//	go run . JOURNAL.pub PACK...
//
// A pack that has a consistency proof must come after the pack whose checkpoint it extends.
package main

import (
	"bytes"
	"crypto/ed25519"
	"crypto/sha256"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"golang.org/x/mod/sumdb/note"
	"golang.org/x/mod/sumdb/tlog"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) < 3 {
		log.Fatal("usage: go run . JOURNAL.pub PACK...")
	}
	block, _ := pem.Decode(must(os.ReadFile(os.Args[1])))
	if block == nil {
		log.Fatal(os.Args[1], " is not a PEM file")
	}
	key := must(x509.ParsePKIXPublicKey(block.Bytes)).(ed25519.PublicKey)
	roots := map[int64]tlog.Hash{}
	inclusions, consistencies := 0, 0
	for _, pack := range os.Args[2:] {
		log.SetPrefix(pack + ": ")
		tree := checkpoint(pack, key)
		inclusions += checkInclusion(pack, tree)
		if text, err := os.ReadFile(filepath.Join(pack, "ledger/consistency.json")); !os.IsNotExist(err) {
			var link struct {
				OldSize int64 `json:"old_size"`
				Proof   tlog.TreeProof
			}
			check(json.Unmarshal(must(text, err), &link))
			oldRoot, known := roots[link.OldSize]
			if !known {
				log.Fatal("name the pack whose checkpoint it extends before it")
			}
			check(tlog.CheckTree(link.Proof, tree.N, tree.Hash, link.OldSize, oldRoot))
			consistencies++
		}
		roots[tree.N] = tree.Hash
	}
	fmt.Printf("verified %d checkpoints, %d inclusion proofs, %d consistency proofs\n",
		len(os.Args)-2, inclusions, consistencies)
}

func checkpoint(pack string, key ed25519.PublicKey) tlog.Tree {
	text := must(os.ReadFile(filepath.Join(pack, "ledger/checkpoint.txt")))
	origin, _, _ := strings.Cut(string(text), "\n")
	verifier := must(note.NewVerifier(must(note.NewEd25519VerifierKey(origin, key))))
	lines := strings.Split(must(note.Open(text, note.VerifierList(verifier))).Text, "\n")
	return tlog.Tree{N: must(strconv.ParseInt(lines[1], 10, 64)), Hash: must(tlog.ParseHash(lines[2]))}
}

func checkInclusion(pack string, tree tlog.Tree) (count int) {
	proofs := json.NewDecoder(bytes.NewReader(must(os.ReadFile(filepath.Join(pack, "ledger/inclusion.jsonl")))))
	for ; proofs.More(); count++ {
		var line struct {
			Index int64
			Entry string
			Proof tlog.RecordProof
		}
		check(proofs.Decode(&line))
		check(tlog.CheckRecord(line.Proof, tree.N, tree.Hash, line.Index, tlog.RecordHash([]byte(line.Entry))))
		var entry map[string]string
		check(json.Unmarshal([]byte(line.Entry), &entry))
		run := bytes.TrimSpace(must(os.ReadFile(filepath.Join(pack, "runs", filepath.Base(entry["run"])+".jsonl"))))
		last := fmt.Sprintf("%x", sha256.Sum256(run[bytes.LastIndexByte(run, '\n')+1:]))
		if entry["type"] == "opened" {
			log.Print(entry["run"], " was still open, so its contents are not proved")
		} else if last != entry["hash"]+entry["new_hash"] {
			log.Fatal(entry["run"], " does not end as the ledger says")
		}
	}
	return count
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
