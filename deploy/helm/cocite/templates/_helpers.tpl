{{/* Each of these takes (list $ NAME), where NAME is a service or "migrate". */}}

{{- define "cocite.name" -}}
{{- printf "%s-%s" ((first .).Release.Name | trunc 44 | trimSuffix "-") (last .) -}}
{{- end }}

{{- define "cocite.selector" -}}
app.kubernetes.io/name: cocite
app.kubernetes.io/instance: {{ (first .).Release.Name }}
app.kubernetes.io/component: {{ last . }}
{{- end }}

{{- define "cocite.metadata" -}}
name: {{ include "cocite.name" . }}
labels:
  {{- include "cocite.selector" . | nindent 2 }}
  app.kubernetes.io/version: {{ (first .).Chart.AppVersion | quote }}
  app.kubernetes.io/managed-by: {{ (first .).Release.Service }}
{{- end }}

{{- define "cocite.host" -}}
{{- include "cocite.name" . }}.{{ (first .).Release.Namespace }}.svc.{{ (first .).Values.clusterDomain -}}
{{- end }}

{{/* What every container of a service has, in its Deployment and in the migration Job. */}}
{{- define "cocite.container" -}}
{{- $ := first . }}
{{- $service := get $.Values.services (last .) -}}
name: {{ last . }}
image: {{ $.Values.image.prefix }}/{{ $service.image }}:{{ $.Values.image.tag | default $.Chart.AppVersion }}
imagePullPolicy: {{ $.Values.image.pullPolicy }}
command: [python, -m, cocite_{{ $service.image }}]
resources: {{ toJson $service.resources }}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
{{- end }}

{{/* Settings as a container's variables. Takes a map, in which a map is a `valueFrom`. */}}
{{- define "cocite.variables" -}}
{{- range $key, $value := . }}
- name: {{ $key }}
  {{- if kindIs "map" $value }}
  valueFrom: {{ toJson $value }}
  {{- else }}
  value: {{ kindIs "string" $value | ternary $value (toJson $value) | quote }}
  {{- end }}
{{- end }}
{{- end }}

{{/* The rest take the root context. */}}

{{- define "cocite.pod" -}}
automountServiceAccountToken: false
# A release named "cocite" would otherwise fill the environment with variables that look like settings.
enableServiceLinks: false
imagePullSecrets: {{ toJson .Values.image.pullSecrets }}
securityContext:
  runAsNonRoot: true
  runAsUser: 10001
  runAsGroup: 10001
  fsGroup: 10001
  seccompProfile: {type: RuntimeDefault}
{{- end }}

{{- define "cocite.databaseUrl" -}}
- name: COCITE_DATABASE_URL
  valueFrom:
    secretKeyRef: {name: {{ .Values.secrets.database | quote }}, key: url}
{{- end }}
