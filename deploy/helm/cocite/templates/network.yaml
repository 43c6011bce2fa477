{{- $network := .Values.network }}
{{- $release := dict "app.kubernetes.io/name" "cocite" "app.kubernetes.io/instance" .Release.Name }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "cocite.metadata" (list $ "deny") | nindent 2 }}
spec:
  podSelector: {matchLabels: {{ toJson $release }}}
  policyTypes: [Ingress, Egress]
{{- range $name, $service := merge (dict "migrate" (dict "usesDatabase" true)) .Values.services }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "cocite.metadata" (list $ $name) | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      {{- include "cocite.selector" (list $ $name) | nindent 6 }}
  policyTypes: [Ingress, Egress]
  # A rule without peers would allow everyone, so an empty list leaves its rule out.
  ingress:
    {{- with $network.scrapers }}
    - from: {{ toJson . }}
      ports: [{port: 9090}]
    {{- end }}
    {{- if and (eq $name "gateway") $network.callers }}
    - from: {{ toJson $network.callers }}
      ports: [{port: {{ $service.port }}}, {port: 8080}]
    {{- else if has $name (list "resolver" "knowledge" "synthesis") }}
    - from:
        - podSelector:
            matchLabels: {{ toJson $release }}
            matchExpressions: [{key: app.kubernetes.io/component, operator: In, values: [gateway, worker]}]
      ports: [{port: {{ $service.port }}}]
    {{- end }}
  egress:
    {{- with $network.dns }}
    - to: {{ toJson . }}
      ports: [{port: 53, protocol: UDP}, {port: 53, protocol: TCP}]
    {{- end }}
    {{- if and $service.usesDatabase $network.database.peers }}
    - to: {{ toJson $network.database.peers }}
      ports: [{port: {{ $network.database.port }}}]
    {{- end }}
    {{- if has $name (list "gateway" "worker") }}
    {{- range $peer := list "resolver" "knowledge" "synthesis" }}
    - to:
        - podSelector:
            matchLabels:
              {{- include "cocite.selector" (list $ $peer) | nindent 14 }}
      ports: [{port: {{ (get $.Values.services $peer).port }}}]
    {{- end }}
    {{- end }}
    {{- range concat $network.egress ($service.usesModels | default false | ternary $network.modelEgress list) (eq $name "gateway" | ternary $network.issuerEgress list) }}
    - {{ toJson . }}
    {{- end }}
{{- end }}
