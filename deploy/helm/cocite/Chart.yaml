apiVersion: v2
name: cocite
description: Answers questions from your documents, and shows which sources agree
version: 0.3.0
appVersion: 0.3.0
kubeVersion: ">=1.27.0-0"
