#!/bin/sh
# A tour of cocite on the invented corpus beside this script. It uses the collection "demo".
set -eu
cd "$(dirname "$0")"

title() {
    printf '\n== %s\n' "$1"
}

run() {
    printf '$ cocite'
    for word in "$@"; do
        case $word in
            *' '*) printf ' "%s"' "$word" ;;
            *) printf ' %s' "$word" ;;
        esac
    done
    printf '\n'
    cocite --collection demo "$@"
}

title "Add a report, a slide deck, a transcript, some news and two histories"
run axioms axioms.yaml
run add documents

title "Where the sources disagree, before anyone has asked"
run disputes

title "Each answer cites its place: a page, a slide, a time"
run ask "How much did battery power cut fuel use?"
run ask "How many passengers will the new terminal have room for?"
run ask "How long does charging the battery take?"

title "Four documents agree, but one is a reprint: three witnesses, which makes a Gold fact"
run ask "Who acquired Brackenholt Shipyard?"
run facts --subject "Tidewell Ferries" --tier gold

title "A disagreement is shown, not blended"
run ask "When was Brackenholt Shipyard founded?"

title "Agreement and a rival in ordinary prose, from which no rule made a fact"
run ask "How long is the slipway?"

title "A statement of your own, against the collection"
run corroborate "Tidewell Ferries bought Brackenholt Shipyard."

title "A change over time is no disagreement"
run ask "Who is the chief executive of Tidewell Ferries?"
run ask "Who is the chief executive of Tidewell Ferries?" --as-of 2020

title "Without evidence there is no answer"
run ask "Who designed the lighthouse?"

title "What happened when, however many sources report it"
run timeline "Brackenholt Shipyard"

title "What changed between two editions; moved and rewrapped text is no change"
run add versions
run changes crew-rules-2022.md crew-rules-2024.md
