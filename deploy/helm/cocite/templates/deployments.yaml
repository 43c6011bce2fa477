{{- range $name, $service := .Values.services }}
{{- $this := list $ $name }}
{{- $isPublic := eq $name "gateway" }}
{{- $hasPublicTls := and $isPublic $.Values.secrets.publicTls }}
{{- $checksAccounts := and $isPublic $.Values.oidc.serviceAccounts.grants }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "cocite.metadata" $this | nindent 2 }}
spec:
  # The autoscaler owns the number of replicas.
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  selector:
    matchLabels:
      {{- include "cocite.selector" $this | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "cocite.selector" $this | nindent 8 }}
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "9090"
    spec:
      {{- include "cocite.pod" $ | nindent 6 }}
      {{- if $service.usesModels }}
      serviceAccountName: {{ include "cocite.name" (list $ "models") }}
      {{- end }}
      terminationGracePeriodSeconds: 70
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              {{- include "cocite.selector" $this | nindent 14 }}
      containers:
        - {{- include "cocite.container" $this | nindent 10 }}
          env:
            {{- $settings := mergeOverwrite (include "cocite.settings" $this | fromYaml) $.Values.settings $service.settings }}
            {{- /* A worker reads the same database and calls the same model as its service. */}}
            {{- if has $name (list "extractor" "embedder") }}
            {{- $inherited := omit (get $.Values.services $service.image).settings "COCITE_EXTRACTION_WORKERS" "COCITE_EMBEDDING_WORKERS" }}
            {{- $settings = mergeOverwrite $settings $inherited $service.settings }}
            {{- end }}
            {{- include "cocite.variables" $settings | indent 12 }}
            {{- if $service.usesDatabase }}
            {{- include "cocite.databaseUrl" $ | nindent 12 }}
            {{- end }}
            {{- if $isPublic }}
            - name: COCITE_ADMIN_KEY
              valueFrom:
                secretKeyRef: {name: {{ $.Values.secrets.adminKey | quote }}, key: key}
            {{- end }}
          ports:
            - {name: grpc, containerPort: {{ $service.port }}}
            - {name: metrics, containerPort: 9090}
            {{- if $isPublic }}
            - {name: http, containerPort: 8080}
            {{- end }}
          startupProbe:
            grpc: {port: 8081, service: liveness}
            periodSeconds: 2
            failureThreshold: 60
          livenessProbe:
            grpc: {port: 8081, service: liveness}
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            grpc: {port: 8081}
            periodSeconds: 3
            timeoutSeconds: 3
          volumeMounts:
            - {name: scratch, mountPath: /tmp}
            - {name: internal-tls, mountPath: /tls/internal, readOnly: true}
            {{- if $hasPublicTls }}
            - {name: public-tls, mountPath: /tls/public, readOnly: true}
            {{- end }}
            {{- if $checksAccounts }}
            - {name: cluster, mountPath: /cluster, readOnly: true}
            {{- end }}
      volumes:
        {{- if $checksAccounts }}
        # Any service account may read the keys that sign the others' tokens, so it needs no role.
        - name: cluster
          projected:
            sources:
              - serviceAccountToken: {path: token}
              - configMap: {name: kube-root-ca.crt, items: [{key: ca.crt, path: ca.crt}]}
        {{- end }}
        - {name: scratch, emptyDir: {sizeLimit: 8Gi}}
        - {name: internal-tls, secret: {secretName: {{ $.Values.secrets.internalTls | quote }}, defaultMode: 0440}}
        {{- if $hasPublicTls }}
        - {name: public-tls, secret: {secretName: {{ $.Values.secrets.publicTls | quote }}, defaultMode: 0440}}
        {{- end }}
{{- end }}
