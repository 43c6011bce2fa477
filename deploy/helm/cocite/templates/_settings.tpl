{{/* A service's plain settings, as YAML. Takes (list $ NAME). */}}
{{- define "cocite.settings" -}}
{{- $ := first . }}
{{- $name := last . }}
{{- $service := get $.Values.services $name -}}
COCITE_HOST: 0.0.0.0
COCITE_PORT: {{ $service.port }}
COCITE_HEALTH_PORT: 8081
COCITE_METRICS_PORT: 9090
COCITE_MIGRATE: false
# Longer than it takes callers to notice that a pod has left its Service.
COCITE_DRAIN_DELAY_SECONDS: 5
COCITE_MAX_CONNECTION_AGE_SECONDS: 60
{{- with $service.connections }}
COCITE_DATABASE_CONNECTIONS: {{ . }}
{{- end }}
{{- if eq $service.image "gateway" }}
COCITE_REQUIRE_KEYS: true
{{- range $peer := list "resolver" "knowledge" "synthesis" }}
COCITE_{{ upper $peer }}_TARGET: dns:///{{ include "cocite.host" (list $ $peer) }}:{{ (get $.Values.services $peer).port }}
{{- end }}
COCITE_PEER_TLS_CA: /tls/internal/ca.crt
COCITE_PEER_TLS_CERT: /tls/internal/tls.crt
COCITE_PEER_TLS_KEY: /tls/internal/tls.key
{{- end }}
{{- if eq $name "worker" }}
COCITE_HTTP: false
{{- end }}
{{- if ne $name "gateway" }}
COCITE_TLS_CERT: /tls/internal/tls.crt
COCITE_TLS_KEY: /tls/internal/tls.key
COCITE_TLS_CLIENT_CA: /tls/internal/ca.crt
{{- else }}
{{- $own := include "cocite.name" . }}
COCITE_HTTP_PORT: 8080
COCITE_HTTP_HOSTS: {{ concat $.Values.httpHosts (list $own (printf "%s.%s" $own $.Release.Namespace) (include "cocite.host" .)) | join "," | quote }}
{{- $issuers := $.Values.oidc.issuers }}
{{- if $.Values.oidc.serviceAccounts.grants }}
{{- $keys := dict "keys_url" "https://kubernetes.default.svc/openid/v1/jwks" "ca_file" "/cluster/ca.crt" "token_file" "/cluster/token" }}
{{- $issuers = append $issuers (mergeOverwrite $keys $.Values.oidc.serviceAccounts) }}
{{- end }}
{{- with $issuers }}
COCITE_OIDC_ISSUERS: {{ toJson . | quote }}
{{- end }}
{{- with $.Values.oidc.clientSecret }}
COCITE_OIDC_CLIENT_SECRET: {secretKeyRef: {name: {{ quote . }}, key: secret}}
{{- end }}
{{- if $.Values.secrets.publicTls }}
COCITE_TLS_CERT: /tls/public/tls.crt
COCITE_TLS_KEY: /tls/public/tls.key
{{- end }}
{{- end }}
{{- end }}
